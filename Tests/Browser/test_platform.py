"""What the browser or another script owns is kept, and a patch does what the browser would."""

import signal

import pytest
from playwright.sync_api import expect

from harness import open_live, wait_for_script
from slow_link import SlowLink
from test_restarts import deploy

FIRST_ROW = """() => {
  const { left, top } = document.querySelector(".weft-list").getBoundingClientRect();
  return document.elementFromPoint(left + 30, top + 15).textContent;
}"""


@pytest.fixture
def link(site):
    with SlowLink(site) as link:
        yield link


@pytest.fixture
def app(tmp_path, console, context):
    yield from deploy("TestSite", tmp_path, console)


def test_a_pane_starts_a_new_page_at_its_top_and_goes_back_to_its_place(page, link):
    open_live(page, f"{link.url}/platform/pane/a")
    pane = page.locator("#pane")
    page.locator("a").scroll_into_view_if_needed()
    place = pane.evaluate("(pane) => pane.scrollTop")
    assert place > 2000
    page.click("a")
    expect(page.locator("h1")).to_have_text("b")
    expect(pane).to_have_js_property("scrollTop", 0)
    page.go_back()
    expect(page.locator("h1")).to_have_text("a")
    expect(pane).to_have_js_property("scrollTop", place)


@pytest.mark.parametrize(("name", "row"), [("lazy", 5000), ("paged", 120)])
def test_back_returns_to_the_row_of_a_list(page, link, name, row):
    open_live(page, f"{link.url}/platform/{name}")
    wait_for_script(
        page,
        f"""() => {{
          const list = document.querySelector(".weft-list");
          const first = list?.querySelector(".weft-row") && ({FIRST_ROW})().match(/^Row (\\d+)$/);
          if (!first) return false;
          const gap = {row} - first[1];
          list.scrollTop += gap * list.querySelector(".weft-row").offsetHeight;
          return !gap;
        }}""",
    )
    page.click("#go")
    expect(page.locator("h1")).to_have_text("Start")
    page.go_back()
    wait_for_script(
        page, f"() => document.querySelector('.weft-list') && ({FIRST_ROW})() === 'Row {row}'"
    )


def test_a_scaled_lazy_list_scrolls_steadily(page, site):
    open_live(page, f"{site.url}/platform/scaled")
    height = page.locator(".weft-row").first.evaluate("(row) => row.offsetHeight")
    for step in range(1, 6):
        page.locator(".weft-list").evaluate(f"(list) => {{ list.scrollTop += {height * 40} }}")
        wait_for_script(
            page, f"() => Math.abs(({FIRST_ROW})().slice(4) - {step * 40}) <= {step + 1}"
        )


def test_a_query_write_keeps_the_fragment_and_a_scripts_state(page, site):
    open_live(page, f"{site.url}/platform/live#part")
    page.evaluate("history.replaceState({ ...history.state, mine: 1 }, '')")
    page.fill("#query", "yarn")
    expect(page).to_have_url(f"{site.url}/platform/live?q=yarn#part")
    assert page.evaluate("history.state.mine") == 1


def test_an_open_details_outlasts_a_restart(page, app):
    open_live(page, f"{app.url}/platform/live")
    page.click("summary")
    page.locator("#note").press_sequentially("ab")
    app.restart(page, signal.SIGTERM)
    expect(page.locator("#note")).to_be_focused()
    page.keyboard.type("c")
    expect(page.locator("output")).to_contain_text("abc|")


def test_a_veto_holds_an_editor_gives_its_text_and_a_new_source_loads(page, site):
    open_live(page, f"{site.url}/platform/live")
    page.wait_for_selector("form[data-ready]")
    for vetoes in ["true", "false"]:
        page.evaluate(f"window.vetoes = {vetoes}")
        page.get_by_role("button", name="Send").click()
    page.locator("#editor").press_sequentially("hi")
    with page.expect_request("**/b.webm"):
        page.get_by_role("button", name="Other film").click()
    expect(page.locator("output")).to_have_text("|hi|1|b")


def test_no_name_of_a_field_or_a_form_matters(page, app):
    # Playwright's own selectors stumble over these names.
    def send(count):
        page.evaluate("document.getElementsByTagName('button')[0].click()")
        wait_for_script(page, f"document.getElementsByTagName('output')[0].value === '{count}'")

    def wait_for(status):
        wait_for_script(
            page, f"document.getElementsByTagName('html')[0].dataset.weft === '{status}'"
        )

    page.goto(f"{app.url}/platform/names")
    wait_for("connected")
    for count in (1, 2, 3):
        send(count)
    app.server.stop()
    wait_for("disconnected")
    app.start()
    wait_for("connected")
    send(4)
