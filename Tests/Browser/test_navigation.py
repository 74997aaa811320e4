"""Links, history, scroll and focus over the socket, and forms that post over plain HTTP."""

import shutil
import time

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, open_live, wait_until_live
from slow_link import SlowLink

ANNOUNCER = "html > [aria-live]"


@pytest.fixture
def slow(site, page):
    with SlowLink(site) as link:
        yield link
        # An open page would log an error for each request that the closed link refuses.
        page.close()


def start(page, server, path="/nav/long/a"):
    """Opens a page, and marks its document so that a page load shows."""
    open_live(page, server.url + path)
    page.evaluate("window.isFirstDocument = true")


def is_first_document(page):
    return page.evaluate("window.isFirstDocument === true")


def expect_page(page, name, top=None):
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("body[data-weft-pending]")).to_have_count(0)
    page.wait_for_function("name => location.pathname === `/nav/long/${name}`", arg=name)
    if top is not None:
        page.wait_for_function("top => scrollY === top", arg=top)


def go(page, name):
    page.click(f"#to-{name}")
    expect_page(page, name, top=0)


def test_a_link_keeps_the_document_and_the_layout(page, slow):
    start(page, slow)
    page.click("#count")
    page.evaluate("window.bar = document.querySelector('nav')")
    assert page.evaluate("""() => {
      document.querySelector("#to-b").click();
      return document.body.hasAttribute("data-weft-pending");
    }""")
    expect_page(page, "b")
    expect(page).to_have_title("Page b")
    expect(page.locator("#count")).to_have_text("1")
    assert page.evaluate("bar === document.querySelector('nav')")


def test_focus_moves_and_the_title_is_announced(page, site):
    start(page, site)
    page.press("#to-b", "Enter")
    expect(page.locator("h1:focus")).to_have_text("b")
    expect(page.locator(ANNOUNCER)).to_have_text("Page b")
    page.go_back()
    expect(page.locator("h1:focus")).to_have_text("a")
    expect(page.locator(ANNOUNCER)).to_have_text("Page a")
    page.click("#to-sign-in")
    expect(page.locator("input")).to_be_focused()
    expect(page.locator(ANNOUNCER)).to_have_text("Frame")


def test_a_query_moves_neither_scroll_nor_focus(page, site):
    start(page, site)
    page.evaluate("scrollTo(0, 700)")
    page.press("#to-query", "Enter")
    expect(page).to_have_url(f"{site.url}/nav/long/a?tab=2")
    expect(page.locator("#to-query")).to_be_focused()
    assert page.evaluate("scrollY") == 700


def test_back_forward_and_reload_restore_scroll(page, slow):
    start(page, slow)
    page.evaluate("scrollTo(0, 3000)")
    go(page, "c")
    page.evaluate("scrollTo(0, 400)")
    page.go_back()
    expect_page(page, "a", top=3000)
    page.go_forward()
    expect_page(page, "c", top=400)
    assert is_first_document(page)
    page.reload()
    wait_until_live(page)
    expect_page(page, "c", top=400)
    page.go_back()
    expect_page(page, "a", top=3000)


def test_quick_back_back_forward(page, slow):
    start(page, slow)
    go(page, "b")
    page.evaluate("scrollTo(0, 2000)")
    go(page, "c")
    page.evaluate("""async () => {
      for (const step of [-1, -1, 1]) {
        history.go(step);
        await new Promise((done) => addEventListener("popstate", done, { once: true }));
      }
    }""")
    # Its answer comes after those to all three.
    page.click("#count")
    expect(page.locator("#count")).to_have_text("1")
    expect_page(page, "b", top=2000)
    page.go_forward()
    expect_page(page, "c", top=0)
    assert is_first_document(page)


def test_the_latest_click_wins_and_makes_one_entry(page, slow):
    start(page, slow)
    length = page.evaluate("history.length")
    page.evaluate("for (const id of ['stuck', 'c', 'b', 'b']) window[`to-${id}`].click()")
    expect_page(page, "b")
    expect(page.locator("h1")).to_be_focused()
    assert page.evaluate("history.length") == length + 1


@pytest.mark.chromium_only
def test_out_of_the_back_forward_cache(browser, slow):
    with browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=["--no-sandbox"],
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        page = caching.new_page()
        start(page, slow)
        go(page, "b")
        # Playwright loses track of a restored page, so this goes by the bare protocol.
        session = page.context.new_cdp_session(page)
        heard = []
        session.on("Runtime.consoleAPICalled", lambda call: heard.append(call["args"][0]["value"]))
        session.send("Runtime.enable")
        page.evaluate("""() => {
          scrollTo(0, 1200);
          const until = async (isMet) => {
            while (!isMet()) await new Promise((done) => setTimeout(done, 10));
          };
          const heading = () => document.querySelector("h1").textContent;
          addEventListener("pageshow", async ({ persisted }) => {
            await until(() => document.documentElement.dataset.weft === "connected");
            const seen = [persisted, heading(), scrollY, "weftPending" in document.body.dataset];
            document.querySelector("#count").click();
            await until(() => document.querySelector("#count").textContent === "1");
            history.back();
            await until(() => heading() === "a");
            console.log(`${seen}`);
          });
        }""")
        page.click("#external")
        expect_page(page, "c")
        wait_until_live(page)
        page.evaluate("setTimeout(() => history.back())")
        eventually(lambda: session.send("Page.getNavigationHistory") and heard)
        assert heard[0] == "true,b,1200,false"


def eventually(is_met):
    deadline = time.monotonic() + PATIENCE
    while not is_met():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_fragments(page, site):
    start(page, site)
    page.click("#to-end")
    expect(page.locator("#end:target")).to_be_in_viewport()
    page.go_back()
    expect_page(page, "a", top=0)
    page.click("#to-b-end")
    expect(page).to_have_url(f"{site.url}/nav/long/b#end")
    expect(page.locator("#end")).to_be_in_viewport()
    assert is_first_document(page)


def test_other_clicks_are_the_browsers(page, site):
    start(page, site)
    for link, modifiers in (("#to-c", ["ControlOrMeta"]), ("#blank", [])):
        with page.context.expect_page() as opened:
            page.click(link, modifiers=modifiers)
        expect(opened.value).to_have_title("Page c")
        opened.value.close()
    page.click("#prevented")
    expect(page.locator("#count")).to_have_text("1")
    expect_page(page, "a")
    page.click("#external")
    expect_page(page, "c")
    assert not is_first_document(page)


def test_a_link_works_without_the_socket(page, site):
    page.route_web_socket("**/socket", lambda socket: None)
    page.goto(f"{site.url}/nav/long/a")
    with page.expect_request("**/nav/long/b"):
        page.click("#to-b")
    expect_page(page, "b")


def test_a_route_that_is_no_page_loads_and_runs_once(page, site):
    before = int(page.request.get(f"{site.url}/nav/report").text().split()[1].split("<")[0])
    start(page, site)
    page.click("#to-report")
    expect(page.locator("h1")).to_have_text(f"Report {before + 1}")
    page.go_back()
    expect_page(page, "a")


def test_a_redirect_brings_a_flash_once(page, site):
    start(page, site)
    page.click("#to-moved")
    expect_page(page, "b")
    expect(page.locator("#flash")).to_have_text("It moved.")
    page.go_back()
    expect_page(page, "a")
    expect(page.locator("#flash")).to_have_text("")


def test_a_page_never_shows_without_its_stylesheet(page, slow):
    start(page, slow)
    page.evaluate("""new MutationObserver(() => {
      window.color ??= window.styled && getComputedStyle(styled).color;
    }).observe(document.body, { subtree: true, childList: true })""")
    page.click("#to-styled")
    expect(page.locator("h1")).to_have_text("Styled")
    assert page.evaluate("color") == "rgb(255, 0, 0)"
    go(page, "a")
    expect(page.locator("link[rel=stylesheet]")).to_have_count(0)


def test_leaving_can_be_cancelled(page, site):
    start(page, site)
    go(page, "b")
    page.evaluate("""() => {
      window.asked = 0;
      addEventListener("weft:leave", (event) => ++asked < 3 && event.preventDefault());
    }""")
    page.click("#to-c")
    page.evaluate("setTimeout(() => history.back())")
    page.wait_for_function("() => asked === 2")
    expect_page(page, "b")
    page.evaluate("setTimeout(() => history.back())")
    expect_page(page, "a")


def test_a_bound_search_field_loses_nothing(page, slow):
    start(page, slow, "/nav/search")
    length = page.evaluate("history.length")
    # More changes than a browser lets the history have.
    text = "warp & weft+" * 20
    page.locator("#search").press_sequentially(text)
    page.wait_for_function("q => new URL(location).searchParams.get('q') === q", arg=text)
    expect(page.locator("#search")).to_have_value(text)
    assert page.evaluate("history.length") == length
    go(page, "a")
    page.go_back()
    expect(page.locator("#search")).to_have_value(text)


def test_back_returns_to_a_query_that_was_written_just_before_a_link(page, slow):
    start(page, slow, "/nav/search")
    page.focus("#search")
    page.evaluate("""() => {
      document.execCommand("insertText", false, "warp");
      document.querySelector("#to-a").click();
    }""")
    expect_page(page, "a")
    page.go_back()
    expect(page.locator("#search")).to_have_value("warp")


def test_signing_in_with_a_plain_form(page, site):
    name = 'Zoë; a=b "<i>" 100%+'
    start(page, site)
    page.click("#to-account")
    page.fill("input", name)
    page.press("input", "Enter")
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#flash")).to_have_text("Welcome; <b>+</b>")
    [cookie] = [each for each in page.context.cookies() if each["name"] != "weft-browser"]
    assert (cookie["name"], cookie["httpOnly"], cookie["sameSite"]) == ("name", True, "Lax")

    wait_until_live(page)
    go(page, "a")
    page.click("#to-account")
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#flash")).to_have_text("")


def test_back_to_a_page_that_signing_out_has_closed(page, site):
    page.context.add_cookies([{"name": "name", "value": "Ada", "url": site.url}])
    start(page, site, "/nav/account")
    page.click("#external")
    expect_page(page, "c")
    page.context.clear_cookies()
    page.evaluate("setTimeout(() => history.back())")
    expect(page).to_have_url(f"{site.url}/nav/sign-in")
