"""Islands in the pages of a Python server on another origin."""

import base64
import hmac
import json
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, PRODUCTS, Server

SECRET = "a secret that both of the servers know"


def island_token(name, props, lifetime=86400, secret=SECRET):
    claims = {"island": name, "props": props, "expires": time.time() + lifetime}
    payload = base64.urlsafe_b64encode(json.dumps(claims).encode()).decode()
    signature = hmac.new(secret.encode(), f"island.{payload}".encode(), "sha256").hexdigest()
    return f"{payload}.{signature}"


def counter(label, count=0, **options):
    return island_token("counter", {"label": label, "count": count}, **options)


class Host(ThreadingHTTPServer):
    """Answers every request with the last page that was shown."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(self.server.page.encode())

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://localhost:{self.server_port}"
        self.page = ""

    def show(self, page, app, tokens, url=None):
        script = f'<script src="{app.url}/_weft/islands.js" defer></script>'
        islands = "".join(
            f'<div id="{name}" data-weft-island="{token}">fallback</div>{script}'
            for name, token in tokens.items()
        )
        self.page = f"""<!DOCTYPE html><title>Host</title><link rel="icon" href="data:,">
            <p id="own">The host's own</p><input id="search">{islands}"""
        page.goto(url or self.url)

    def start_app(self, *flags):
        return Server("TestSite", "--island-host", self.url, *flags, env={"WEFT_SECRET": SECRET})


@pytest.fixture(scope="module")
def host():
    with Host() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def app(host):
    with host.start_app() as server:
        yield server
    assert server.log() == ""


def wait_for_islands(page, count):
    expect(page.locator("[data-weft-island][data-weft=connected]")).to_have_count(count)


def eventually(page, is_met):
    deadline = time.monotonic() + PATIENCE
    while not is_met():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def test_islands_are_live_over_either_transport(page, host, app, transport):
    host.show(page, app, {"a": counter("A", 5), "b": counter("B")})
    wait_for_islands(page, 2)
    page.click("#a >> text=Add", click_count=2)
    page.click("#b >> text=Add")
    expect(page.locator(".count")).to_have_text(["A: 7", "B: 1"])
    page.close()


def test_islands_have_their_own_state_and_leave_the_host_alone(page, host, app):
    outside = """() => [
      document.documentElement.cloneNode().outerHTML, document.documentElement.children.length,
      document.body.cloneNode().outerHTML, document.title, history.length, history.state,
      own.outerHTML, ...[document.documentElement, document.body, own].map((element) => {
        const style = getComputedStyle(element);
        return ["margin", "color", "background", "font", "color-scheme", "--weft-accent"]
          .map((name) => style.getPropertyValue(name));
      })]"""
    page.emulate_media(color_scheme="dark")
    host.show(page, app, {})
    before = page.evaluate(outside)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    host.show(page, app, {"a": counter("Zoë <b>", 5), "b": counter("B")})
    wait_for_islands(page, 2)

    page.click("#a >> text=Add", click_count=2)
    page.click("#b >> text=Add")
    expect(page.locator(".count")).to_have_text(["Zoë <b>: 7", "B: 1"])
    page.click("#b >> text=Mark")
    expect(page.locator(".marked")).to_have_text(["B: 1"])
    expect(page.locator("[title=hooked]")).to_have_count(2)
    expect(page.locator("#a .count")).to_have_css("font-style", "italic")
    expect(page.locator("#a .count")).to_have_css("color", "rgb(0, 0, 0)")
    assert page.evaluate("getComputedStyle(a).getPropertyValue('--weft-accent')")
    assert page.evaluate(outside) == before
    assert len(sockets) == 2
    assert page.locator("#a").bounding_box()["height"] < page.viewport_size["height"] / 2

    page.locator("#b").get_by_role("button", name="Ask").press("Enter")
    page.click("#b dialog:modal >> text=Reset")
    page.keyboard.press("Escape")
    expect(page.locator(".count")).to_have_text(["Zoë <b>: 7", "B: 0"])
    expect(page.locator("#b").get_by_role("button", name="Ask")).to_be_focused()

    with page.expect_request(f"{host.url}/elsewhere"):
        page.click("#a a")
    page.wait_for_url(f"{host.url}/elsewhere")
    wait_for_islands(page, 2)
    page.click("#a >> text=Leave")
    page.wait_for_url(f"{host.url}/thanks")


def test_a_bad_token_mounts_nothing_and_says_why(page, host, app, console):
    payload, signature = counter("A").split(".")
    cases = {
        "forged": (counter("A", secret="a guess"), "signature is wrong"),
        "altered": (f"{counter('A', 9).split('.')[0]}.{signature}", "signature is wrong"),
        "unsigned": (payload, "signature is wrong"),
        "expired": (counter("A", lifetime=-1), "has expired"),
        "unknown": (island_token("cart", {}), 'no island called "cart"'),
        "misfit": (island_token("counter", {"label": "A"}), "at props.count"),
    }
    host.show(page, app, {name: token for name, (token, _) in cases.items()} | {"ok": counter("A")})
    wait_for_islands(page, 1)
    eventually(page, lambda: len(console) == len(cases))
    expect(page.locator("[data-weft=disconnected]")).to_have_text(["fallback"] * len(cases))
    reasons = [reason for _, reason in cases.values()]
    for reason in reasons:
        assert sum(reason in line for line in console) == reasons.count(reason)
    console.clear()


def test_an_origin_that_is_not_listed_gets_no_island(page, host, app, console):
    host.show(page, app, {"a": counter("A")}, url=host.url.replace("localhost", "127.0.0.1"))
    eventually(page, lambda: any("among the app's islandHosts" in line for line in console))
    expect(page.locator("#a")).to_have_text("fallback")
    console.clear()


def test_forms_and_files_work(page, host, app):
    form = island_token("form", {})
    host.show(page, app, {"a": form, "b": form, "c": island_token("inbox", {})})
    wait_for_islands(page, 3)
    for name in "ab":
        page.click(f"#{name} button")
        expect(page.locator(f"#{name} [aria-invalid=true]")).to_be_focused()
    ids = page.evaluate("[...document.querySelectorAll('[id^=weft-]')].map(({ id }) => id)")
    assert len(set(ids)) == len(ids) >= 2
    page.keyboard.type("Bo\n")
    expect(page.locator("#a output, #b output")).to_have_text(["", "Bo"])

    page.set_input_files("#files", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hi"})
    expect(page.locator("#paths")).not_to_be_empty()
    with page.expect_download() as started:
        page.click("#file")
    assert Path(started.value.path()).read_bytes() == b"hi"


def test_an_app_under_a_prefix_serves_islands(page, host):
    with host.start_app("--path-prefix", "/shop", "--message-size", "2000") as app:
        host.show(page, app, {"a": island_token("form", {}), "b": island_token("inbox", {})})
        wait_for_islands(page, 2)
        page.set_input_files("#files", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hi"})
        expect(page.locator("#paths")).not_to_be_empty()
        with page.expect_download() as started:
            page.click("#file")
        assert Path(started.value.path()).read_bytes() == b"hi"
        page.fill("#a input", "x" * 2000)
        expect(page.get_by_text("That is too much text to send.")).to_be_visible()
        page.close()


def test_islands_come_and_go_with_their_elements(page, host, app):
    def live_pages():
        with urlopen(f"{app.url}/live-pages") as response:
            return int(response.read())

    host.show(page, app, {"a": counter("A")})
    page.click("#a >> text=Add")
    expect(page.locator("#a .count")).to_have_text("A: 1")
    late = f'<div id="late" data-weft-island="{island_token("services", {})}">fallback</div>'
    page.evaluate("html => document.body.insertAdjacentHTML('afterbegin', html)", late)
    expect(page.locator("#late p")).to_have_text("hello")
    assert live_pages() == 1

    page.evaluate("document.body.prepend(a); (window.gone = late).remove()")
    eventually(page, lambda: live_pages() == 0)
    assert page.evaluate("gone.outerHTML") == late
    page.click("#a >> text=Add")
    expect(page.locator("#a .count")).to_have_text("A: 2")

    expect(page.locator("[title=hooked]")).to_have_count(1)
    page.evaluate("token => { a.dataset.weftIsland = token }", counter("Other"))
    expect(page.locator("#a .count")).to_have_text("Other: 0")
    page.click("#a >> text=Mark")
    expect(page.locator(".marked")).to_have_count(1)
    assert page.evaluate("teardowns") == 1
    page.evaluate("a.remove()")
    expect(page.locator("[rel=stylesheet]")).to_have_count(0)


def test_an_island_reconnects_and_keeps_typed_text(page, host, console):
    with host.start_app() as first:
        host.show(page, first, {"a": island_token("form", {})})
        page.fill("#a input", "Ann")
        page.fill("#search", "the host's")
    expect(page.locator("#a")).to_have_attribute("data-weft", "disconnected")
    with host.start_app("--port", str(first.port)):
        wait_for_islands(page, 1)
        expect(page.locator("#search")).to_be_focused()
        page.click("#a button")
        expect(page.locator("#a output")).to_have_text("Ann")
        page.close()
    console[:] = [line for line in console if "WebSocket connection" not in line]


def test_islands_without_a_secret_stop_the_app():
    command = ["env", "-u", "WEFT_SECRET", PRODUCTS / "TestSite", "--port", "0"]
    command += ["--island-host", "https://shop.example"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert result.returncode == 1
    assert "Set WEFT_SECRET" in result.stderr
