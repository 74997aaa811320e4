"""The Helpdesk in Chromium, with its 50,000 tickets.

With WEFT_RECORD=1, the visit with comments replaces Tests/HelpdeskTests/PatchLogs/comment.jsonl.
"""

import csv
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from test_accessibility import findings
from test_recording import ROOT, log_with, tap_socket


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("helpdesk")


@pytest.fixture(scope="module")
def helpdesk(folder):
    flags = "--database", str(folder / "helpdesk.sqlite"), "--record", str(folder)
    with Server("Helpdesk", *flags) as server:
        yield server
    assert server.log() == ""


@pytest.fixture(scope="module")
def colleague(browser, helpdesk):
    """A page of Agent 2's, in another browser."""
    with browser.new_context() as context:
        yield sign_in(context.new_page(), helpdesk, "agent2")


@pytest.fixture(scope="module")
def cookies(browser, helpdesk):
    with browser.new_context() as context:
        sign_in(context.new_page(), helpdesk, "agent1")
        return context.cookies()


@pytest.fixture
def page(context, cookies):
    """A page of Agent 1's."""
    context.add_cookies(cookies)
    return context.new_page()


def sign_in(page, helpdesk, name):
    open_live(page, helpdesk.url)
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill("helpdesk-demo")
    page.keyboard.press("Enter")
    page.wait_for_url("**/tickets")
    wait_until_live(page)
    return page


def save(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.suggested_filename, Path(download.value.path())


def test_the_table_pages_and_searches_in_the_url(page, helpdesk):
    open_live(page, f"{helpdesk.url}/tickets?sort=number&order=asc&page=2000")
    expect(page.locator("tbody td:nth-child(2)").last).to_have_text("#50000")
    page.get_by_role("searchbox").press_sequentially("#4242")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["#4242"])
    expect(page).to_have_url(f"{helpdesk.url}/tickets?sort=number&order=asc&q=%234242")
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("#4242")


def test_a_ticket_with_a_file_comes_back_in_downloads(page, helpdesk):
    content = bytes(range(256)) * 1000
    open_live(page, f"{helpdesk.url}/tickets/new")
    page.get_by_label("Customer").fill("someone@example.com")
    page.get_by_label("Subject").fill("=1+1")
    page.get_by_label("Details").fill('Zürich, "Süd"\nsecond line')
    upload = {"name": "größe 100%.html", "mimeType": "text/html", "buffer": content}
    page.get_by_label("Attach files").set_input_files(upload)
    page.get_by_role("button", name="Create ticket").click()
    expect(page.locator("h1")).to_contain_text("=1+1")
    name, path = save(page, upload["name"])
    assert (name, path.read_bytes()) == (upload["name"], content)

    open_live(page, f"{helpdesk.url}/tickets?q=zurich")
    name, path = save(page, "Export CSV")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["Subject"], row["Details"]) for row in csv.DictReader(file)]
    assert (name, rows) == ("tickets.csv", [("'=1+1", 'Zürich, "Süd"\nsecond line')])


def test_rows_are_selected_changed_and_restored(page, helpdesk):
    open_live(page, f"{helpdesk.url}/tickets?status=new&sort=number")
    numbers = page.locator("tbody td:nth-child(2)")
    before = numbers.all_inner_texts()
    numbers.nth(0).click()
    numbers.nth(2).click(modifiers=["Shift"])
    expect(page.get_by_role("button", name="3 selected")).to_be_enabled()
    numbers.nth(1).click(button="right")
    page.get_by_role("menuitem", name="Mark as solved").click()
    expect(numbers.first).to_have_text(before[3])
    page.get_by_role("button", name="Undo").click()
    expect(numbers).to_have_text(before)


@pytest.mark.chromium_only
def test_a_card_moves_by_mouse_and_by_keyboard_on_both_boards(page, colleague, helpdesk):
    def top(page, lane):
        return page.get_by_role("region", name=lane).get_by_text(re.compile(r"^#\d+$")).first

    for board in (page, colleague):
        open_live(board, f"{helpdesk.url}/board")
    number = top(page, "New").inner_text()
    solved = page.get_by_role("region", name="Solved")
    page.locator(".weft-group-box", has_text=number).get_by_role("link").hover()
    page.mouse.down()
    # A browser sends its first `dragover` on the second move.
    for _ in range(2):
        solved.locator(".weft-group-box").nth(1).hover()
    expect(page.locator("[data-weft-dragging]").filter(has=solved)).to_be_visible()
    page.mouse.up()
    for board in (page, colleague):
        expect(top(board, "Solved")).to_have_text(number)
    expect(page.locator("[data-weft-dragging]")).to_have_count(0)

    for lane in ("Waiting", "Open"):
        page.keyboard.press("ArrowLeft")
        for board in (page, colleague):
            expect(top(board, lane)).to_have_text(number)


def test_comments_and_presence_are_live(page, colleague, helpdesk, folder):
    _, received = tap_socket(page)
    open_live(page, f"{helpdesk.url}/tickets/7")
    open_live(colleague, f"{helpdesk.url}/tickets/7")
    expect(page.get_by_label("Other agents")).to_have_text("Agent 2 is here")
    turns = [(colleague, page, "Is this <b>yours</b>?"), (page, colleague, "Yes, I have it.")]
    for writer, reader, text in turns:
        writer.get_by_role("textbox").fill(text)
        expect(reader.get_by_label("Other agents")).to_contain_text("is writing")
        writer.get_by_role("button", name="Add comment").click()
        for tab in (writer, reader):
            expect(tab.locator("[role=log] .weft-group-box > .weft-text").last).to_have_text(text)
        expect(reader.get_by_label("Other agents")).to_contain_text("is here")
        expect(writer.get_by_role("textbox")).to_have_value("")

    if os.environ.get("WEFT_RECORD") == "1":
        log = log_with(folder, f'"down":{received[-1]}}}')
        (ROOT / "Tests/HelpdeskTests/PatchLogs/comment.jsonl").write_bytes(log.encode())


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 375)])
def test_no_page_has_a_serious_finding_or_scrolls_sideways(page, helpdesk, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    found = []
    for path in ("/sign-in", "/tickets", "/tickets/new", "/tickets/7", "/board"):
        open_live(page, helpdesk.url + path)
        found += findings(page)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{path} scrolls sideways")
    assert found == []
