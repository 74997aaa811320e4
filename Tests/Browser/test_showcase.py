"""The Showcase as a whole, its counter and its clock."""

import gzip
import re
from datetime import datetime, timezone
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live

DEMOS = ["Counter", "Clock", "Todos", "Table", "Form", "Upload", "Interop"]
DEMOS += ["Gallery", "List", "Wizard", "Chat", "Languages", "Dashboard", "Assistant"]
TIME = re.compile(r"^\d\d:\d\d:\d\d$")


def test_counter_counts(page, showcase):
    open_live(page, f"{showcase.url}/counter")
    page.click("#increment", click_count=3)
    expect(page.locator("#count")).to_have_text("3")
    page.press("#decrement", "Enter")
    expect(page.locator("#count")).to_have_text("2")


def test_a_click_changes_one_text_node(page, showcase):
    open_live(page, f"{showcase.url}/counter")
    page.evaluate("""() => {
      window.changes = [];
      new MutationObserver((records) => {
        changes.push(...records.map(({ type, target }) => [type, target.parentNode.id]));
      }).observe(document, {
        subtree: true, childList: true, attributes: true, characterData: true,
      });
    }""")
    page.click("#increment")
    expect(page.locator("#count")).to_have_text("1")
    assert page.evaluate("changes") == [["characterData", "count"]]


def test_a_click_fits_its_byte_budget(page, showcase):
    with page.expect_websocket() as opened:
        open_live(page, f"{showcase.url}/counter")
    socket = opened.value
    up, down = [], []
    socket.on("framesent", lambda payload: up.append(len(payload.encode())))
    socket.on("framereceived", lambda payload: down.append(len(payload.encode())))

    # Enough for the numbers to grow, and for any periodic acknowledgement to show.
    clicks = 20
    for count in range(1, clicks + 1):
        with socket.expect_event("framereceived", lambda frame, n=count: f'"{n}"' in frame):
            page.click("#increment")

    print(f"bytes up: {up}\nbytes down: {down}")
    assert len(up) == len(down) == clicks
    assert max(up) <= 24
    assert max(down) <= 40


def test_the_client_fits_its_byte_budget(page, showcase):
    open_live(page, f"{showcase.url}/counter")
    [url] = page.evaluate("[...document.scripts].map((script) => script.src)")
    with urlopen(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
        served = response.read()

    print(f"client: {len(served)} bytes gzipped, {len(gzip.decompress(served))} plain")
    assert response.headers["Content-Encoding"] == "gzip"
    assert len(served) <= 9 * 1024


def test_the_index_needs_no_client(page, showcase):
    page.goto(showcase.url)
    assert page.locator("script").count() == 0
    page.click(".demos a >> nth=0")
    wait_until_live(page)


def test_two_tabs_have_separate_state(context, showcase):
    first, second = context.new_page(), context.new_page()
    for tab in (first, second):
        open_live(tab, f"{showcase.url}/counter")
    first.click("#increment", click_count=2)
    expect(first.locator("#count")).to_have_text("2")
    second.click("#decrement")
    expect(second.locator("#count")).to_have_text("-1")
    first.click("#increment")
    expect(first.locator("#count")).to_have_text("3")


def test_clock_ticks_with_no_event(page, showcase):
    open_live(page, f"{showcase.url}/clock")
    time = page.locator("#time")
    for _ in range(2):
        expect(time).not_to_have_text(time.inner_text())
    expect(time).to_have_text(TIME)


def test_clock_shows_utc_in_any_time_zone(page):
    def utc():
        return f"{datetime.now(timezone.utc):%H:%M:%S}"

    with Server("Showcase", env={"TZ": "Asia/Kolkata"}) as server:
        before = utc()
        open_live(page, f"{server.url}/clock")
        shown, after = page.inner_text("#time"), utc()
        page.close()
    passed_midnight = after < before
    assert passed_midnight or before <= shown <= after


@pytest.mark.parametrize(
    ("path", "heading", "selector", "text"),
    [
        ("/", "Live pages, written in Swift", ".demos h2", DEMOS),
        ("/counter", "Counter", "#count", "0"),
        ("/clock", "Clock", ".clock :is(#time, p)", [TIME, re.compile("UTC")]),
        ("/todos", "Todos", ".hint", re.compile("Press Enter")),
        ("/table", "Table", ".empty", re.compile("No rows yet")),
    ],
)
def test_page_reads_without_javascript(browser, showcase, path, heading, selector, text):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(showcase.url + path)
        assert page.get_attribute("html", "data-weft") is None
        assert "Weft" in page.title()
        expect(page.locator("h1")).to_have_text(heading)
        expect(page.locator(selector)).to_have_text(text)
        expect(page.locator(selector).first).to_be_visible()


@pytest.mark.long
def test_coming_and_going_leaves_no_error(page):
    # A server of its own, because only one that has stopped has surely written its whole log.
    with Server("Showcase") as server:
        # The index has no client of its own, but keeps that of the page before.
        open_live(page, f"{server.url}/counter")
        page.click(".brand")
        for demo in DEMOS:
            page.locator(".demos a", has=page.get_by_role("heading", name=demo)).click()
            expect(page).to_have_title(f"{demo} · Weft")
            expect(page.locator("nav [aria-current=page]")).to_have_text(demo)
            wait_until_live(page)
            page.reload()
            wait_until_live(page)
            page.go_back()
            expect(page).to_have_title("Weft Showcase")
            wait_until_live(page)

        open_live(page, f"{server.url}/clock")
        page.close()
        other = page.context.new_page()
        open_live(other, f"{server.url}/counter")
        other.click("#increment")
        expect(other.locator("#count")).to_have_text("1")
        other.close()
    assert server.log() == ""
    assert server.process.returncode == 0


def test_unknown_path_gets_the_error_page(page, showcase, console):
    with page.expect_console_message(lambda message: "404" in message.text):
        assert page.goto(f"{showcase.url}/nowhere").status == 404
    expect(page.locator("h1")).to_have_text("Not Found")
    console.clear()
    page.get_by_role("link", name="Back to the demos").click()
    expect(page).to_have_title("Weft Showcase")


@pytest.mark.parametrize("path", ["/", "/counter", "/clock", "/todos", "/table"])
def test_page_fits_a_phone(page, showcase, path):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(showcase.url + path)
    if path != "/":
        wait_until_live(page)
    if path == "/todos":
        page.fill(".new-todo", "unbroken" * 20)
        page.keyboard.press("Enter")
        page.check(".toggle")
        page.wait_for_selector(".clear-completed")
    elif path == "/table":
        page.click("#run")
        page.wait_for_selector("#tbody tr")

    # By element, since a container that clips would hide overflow from the document.
    sticking_out = page.evaluate("""[...document.body.querySelectorAll("*")]
      .filter((element) => element.getBoundingClientRect().right > innerWidth)
      .map((element) => element.cloneNode().outerHTML)""")
    assert sticking_out == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
