"""The inspector, watching the Showcase."""

import json
from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect

from harness import Server, open_live

INSPECT = "/_weft/inspect"


@pytest.fixture
def server() -> Iterator[Server]:
    with Server("Showcase", "--inspect") as server:
        yield server
    assert server.log() == ""


# It names `server` before `context`, so the tabs close before the server stops.
@pytest.fixture
def inspector(server, context) -> Page:
    page = context.new_page()
    open_live(page, server.url + INSPECT)
    return page


def count_to(number: int, page: Page, server: Server, inspector: Page) -> None:
    open_live(page, f"{server.url}/counter")
    page.click("#increment", click_count=number)
    expect(inspector.locator("#step")).to_have_text(f"Step {number} of {number}")


def open_log(inspector: Page, name: str, content: str) -> None:
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    inspector.set_input_files("#open", file)


def test_prints_its_url(server):
    assert server.process.stdout.readline() == f"The inspector is at {server.url}{INSPECT}\n"


def test_is_off_without_the_flag(context, showcase):
    assert context.request.get(showcase.url + INSPECT).status == 404


def test_mounts_afresh_on_a_socket(server, context):
    page = context.new_page()
    page.add_init_script("""
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (message) {
        const { token } = document.querySelector("script[data-token]").dataset;
        window.hasLostToken ||= message.includes(token);
        send.call(this, message.replace(token, "0.unknown"));
      };
    """)
    open_live(page, server.url + INSPECT)
    assert page.evaluate("hasLostToken")
    open_live(context.new_page(), f"{server.url}/counter")
    expect(page.locator(".tab strong")).to_have_text(["/counter"])


def test_the_slider_shows_earlier_steps_in_the_apps_style(server, inspector, page):
    count_to(3, page, server, inspector)
    count = inspector.frame_locator("iframe").locator("#count")
    expect(count).to_have_text("3")
    history = inspector.evaluate("history.length")

    inspector.get_by_role("slider").fill("1")
    expect(count).to_have_text("1")
    weight = page.locator("#count").evaluate("(node) => getComputedStyle(node).fontWeight")
    assert weight != "400"
    expect(count).to_have_css("font-weight", weight)
    assert inspector.evaluate("history.length") == history

    page.click("#increment")
    expect(inspector.locator("#step")).to_have_text("Step 1 of 4")
    inspector.get_by_role("button", name="Latest").click()
    expect(count).to_have_text("4")
    expect(inspector.get_by_role("slider")).to_have_value("4")


def test_a_visitors_text_stays_text(server, inspector, page):
    text = "<img id=intruder src=x>"
    open_live(page, f"{server.url}/todos")
    page.fill(".new-todo", text)
    page.press(".new-todo", "Enter")

    expect(inspector.locator(".chosen .cause")).to_contain_text(text)
    expect(inspector.locator(".tree")).to_contain_text(text)
    expect(inspector.frame_locator("iframe").locator(".todo-list label")).to_have_text(text)
    assert [frame.locator("#intruder").count() for frame in inspector.frames] == [0, 0]


def test_a_saved_log_opens_again(server, inspector, page):
    count_to(2, page, server, inspector)
    with inspector.expect_download() as started:
        inspector.get_by_role("link", name="Save log").click()
    assert started.value.suggested_filename.endswith(".jsonl")

    open_log(inspector, "my visit.jsonl", started.value.path().read_text())
    expect(inspector.locator("main h2")).to_have_text("my visit.jsonl")
    expect(inspector.locator(".patch")).to_have_text('set text in output#count to "2"')
    expect(inspector.frame_locator("iframe").locator("#count")).to_have_text("2")


def test_a_bad_file_gets_its_line_and_cause(inspector, console):
    open_log(inspector, "bad.jsonl", '{"weftLog":1,"url":"/","start":0}\nnonsense\n')
    expect(inspector.get_by_role("alert")).to_have_text("bad.jsonl:2: the line is not valid JSON")
    assert all("400" in message for message in console)
    console.clear()


def test_a_script_in_a_log_does_not_run(server, browser):
    # A context of its own, since the browser reports the script that it blocks.
    with browser.new_context() as context:
        inspector = context.new_page()
        open_live(inspector, server.url + INSPECT)
        page = context.new_page()
        count_to(1, page, server, inspector)
        link = inspector.get_by_role("link", name="Save log").get_attribute("href")
        header, first, *_ = context.request.get(server.url + link).text().splitlines()
        frame = json.loads(first)
        # A first frame ends by setting the head.
        frame["down"][-1][1] = "<script id=planted>window.hasRun = true</script>"
        open_log(inspector, "script.jsonl", f"{header}\n{json.dumps(frame)}\n")

        planted = inspector.frame_locator("iframe").locator("#planted")
        expect(planted).to_be_attached()
        expect(inspector.frame_locator("iframe").locator("#count")).to_have_text("0")
        assert planted.evaluate("() => window.hasRun") is None
        # Outside the frame, the response's own policy has to hold.
        page.goto(server.url + inspector.locator("iframe").get_attribute("data-src"))
        assert page.locator("#planted").evaluate("() => window.hasRun") is None
