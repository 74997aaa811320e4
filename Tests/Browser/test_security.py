"""Signing in and out, and a payment service on another site of this machine."""

import hmac
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live


class Partner(ThreadingHTTPServer):
    """Its one page posts to the app. `localhost` is another site than the app's `127.0.0.1`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                f"""<link rel="icon" href="data:,"><h1>Card number</h1>
                <form method="post" target="_top"><input name="order" value="7">
                <button id="paid" formaction="{self.server.app}/club/paid">Pay</button>
                <button id="leave" formaction="{self.server.app}/club/leave">Leave</button>
                </form>""".encode()
            )

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://localhost:{self.server_port}"
        self.app = ""


@pytest.fixture(scope="module")
def partner():
    with Partner() as partner:
        threading.Thread(target=partner.serve_forever, daemon=True).start()
        yield partner
        partner.shutdown()


@pytest.fixture(scope="module")
def club(partner):
    with Server("TestSite", "--partner", partner.url) as server:
        partner.app = server.url
        yield server
    assert server.log() == ""


def sign_in(page, club, name):
    open_live(page, f"{club.url}/club?seat=1")
    page.fill("#name", name)
    page.press("#name", "Enter")
    expect(page.locator("h1")).to_have_text(name)
    wait_until_live(page)


def test_signing_out_ends_the_page_in_another_tab(context, page, club):
    sign_in(page, club, "Zoë")
    assert page.url == f"{club.url}/club?seat=1"
    expect(page.locator("#flash")).to_have_text("Welcome.")
    assert page.evaluate("document.cookie") == ""
    copy = context.cookies()
    other = context.new_page()
    open_live(other, f"{club.url}/club")

    page.click("#post")
    expect(page.locator("#flash")).to_have_text("Goodbye.")
    expect(other).to_have_url(f"{club.url}/club/door?next=%2Fclub")
    assert page.url == f"{club.url}/club/door"
    context.add_cookies(copy)
    assert "/club/door" in context.request.get(f"{club.url}/club").url

    sign_in(page, club, "Zoë")
    page.click("#leave")
    expect(page).to_have_url(f"{club.url}/club/door?next=%2Fclub%3Fseat%3D1")


def test_a_payment_in_a_frame_returns_and_nothing_else_gets_through(page, club, partner, console):
    sign_in(page, club, "Ada")
    page.click("#pay")
    page.frame_locator("iframe").locator("#paid").click()
    expect(page.locator("#flash")).to_have_text("Paid 7.")
    expect(page.locator("h1")).to_have_text("Ada")
    assert console == []

    page.evaluate("""() => {
      const script = document.createElement("script");
      script.textContent = "window.ran = true";
      document.head.append(script);
    }""")
    assert not page.evaluate("window.ran")
    with page.expect_console_message(lambda message: "default-src" in message.text):
        page.goto(f"{club.url}/club/plain")
    page.goto(partner.url)
    page.click("#leave")
    expect(page.locator("h1")).to_have_text("403 Forbidden")
    open_live(page, f"{club.url}/club")
    expect(page.locator("h1")).to_have_text("Ada")
    # The fixture `console` is how every other test fails on a violation.
    assert len([line for line in console if "Content Security Policy" in line]) >= 2
    console.clear()


def test_a_webhook_is_checked_against_its_raw_body(context, club):
    body = b'{"paid":  7}\r\n\xff'
    signature = hmac.new(b"shared", body, "sha256").hexdigest()

    def post(data):
        headers = {"X-Signature": f"sha256={signature}"}
        return context.request.post(f"{club.url}/club/hook", data=data, headers=headers)

    assert post(body).text() == "15 bytes"
    assert post(body + b" ").status == 403
