"""Handlers act on what the visitor saw, at a round trip of 300 ms."""

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from slow_link import SlowLink
from test_reconnects import wait_until_offline


@pytest.fixture(scope="module")
def server():
    """Its own, since a handler throws on purpose."""
    with Server("TestSite") as server:
        yield server


@pytest.fixture
def link(server):
    with SlowLink(server) as link:
        yield link


@pytest.fixture
def visit(page, link):
    return lambda name: open_live(page, f"{link.url}/safety/{name}")


def click(page, name):
    page.get_by_role("button", name=name).click()


def answer_questions(page, leaves):
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if leaves else dialog.dismiss()

    page.on("dialog", answer)
    return asked


@pytest.mark.parametrize("how", ["Send", "Submit", "Enter"])
def test_no_action_runs_on_a_value_that_its_field_does_not_show(page, visit, how):
    visit("amount")
    field = page.get_by_label("Amount")
    for text in ["150", "50"]:
        field.clear()
        field.press_sequentially(text)
        field.press("Enter") if how == "Enter" else click(page, how)
        if text == "150":
            expect(page.locator(".weft-message")).to_have_text("The maximum is 100.")
            expect(field).to_be_focused()
    expect(page.locator("output")).to_have_text("[50]")


def test_a_keystroke_in_flight_never_reaches_the_next_record(page, visit):
    visit("people")
    field = page.get_by_label("Name")
    field.evaluate("""(field) => {
      [...document.querySelectorAll("button")].at(-1).click();
      field.value = "Adam";
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }""")
    expect(page.locator("#weft-notice")).to_contain_text("changed")
    expect(field).to_have_value("Bob")
    field.fill("Bobby")
    expect(page.locator("output")).to_have_text("Ada Bobby")
    click(page, "Reset")
    expect(page.locator("output")).to_have_text("Ada Bob")
    expect(field).to_have_value("Bob")


def test_a_click_made_offline_is_refused_if_its_button_changed(page, visit, link, server, console):
    visit("price/one")
    link.port = 1
    link.cut()
    wait_until_offline(page)
    click(page, "Pay 10")
    page.request.post(f"{server.url}/safety/raise/one")
    link.port = server.port
    wait_until_live(page)
    expect(page.locator("#weft-notice")).to_contain_text("changed")
    click(page, "Pay 99")
    expect(page.locator("output")).to_have_text("[99]")
    console[:] = [line for line in console if "WebSocket" not in line]


def test_a_control_belongs_to_the_form_that_it_names(page, visit):
    visit("owner")
    page.fill("#name", "")
    click(page, "Save")
    expect(page.locator("#name[aria-invalid]")).to_be_focused()
    click(page, "Reset")
    expect(page.locator("#name:not([aria-invalid])")).to_have_value("Ada")
    click(page, "Save")
    expect(page.locator("output")).to_have_text("Ada")


def test_escape_asks_only_if_there_is_something_to_lose(page, visit):
    visit("sheet")
    asked = answer_questions(page, leaves=False)
    click(page, "Open")
    expect(page.get_by_label("Text")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    assert asked == []

    click(page, "Open")
    page.get_by_label("Text").fill("three")
    for _ in range(3):
        page.keyboard.press("Escape")
        expect(page.locator("dialog:modal")).to_be_visible()
    assert asked == ["Discard?"] * 3
    expect(page.get_by_label("Text")).to_have_value("three")


def test_an_untouched_text_with_crlf_leaves_without_a_question(page, visit):
    visit("draft")
    asked = answer_questions(page, leaves=False)
    page.click("a")
    expect(page.get_by_label("Amount")).to_be_visible()
    assert asked == []


def test_typing_while_a_link_loads_asks_and_can_be_kept(page, visit):
    visit("draft")
    asked = answer_questions(page, leaves=False)
    page.get_by_label("Text").evaluate("""(field) => {
      document.querySelector("a").click();
      field.value = "late";
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }""")
    expect(page.locator("output")).to_have_text("late")
    expect(page.get_by_label("Text")).to_have_value("late")
    expect(page.locator("body[data-weft-pending]")).to_have_count(0)
    assert asked == ["Discard?"]
    assert page.url.endswith("/safety/draft")


def test_a_notice_and_a_portal_show_above_a_sheet(page, visit):
    page.set_viewport_size({"width": 390, "height": 700})
    visit("sheet")
    click(page, "Open")
    click(page, "Undo")
    expect(page.locator("output")).to_have_text("undo")
    click(page, "Fail")
    # A click needs its target to be on top, and not inert.
    page.click("#weft-notice")
    expect(page.locator("#weft-notice")).to_have_count(0)
    expect(page.locator("dialog:modal")).to_be_visible()


def test_a_shortcut_fires_only_where_its_view_can_be_used(page, visit):
    visit("sheet")
    page.get_by_label("Search").press("Delete")
    page.get_by_role("button", name="Open").press("Delete")
    click(page, "Open")
    page.get_by_role("button", name="Fail").press("Delete")
    click(page, "Undo")
    expect(page.locator("output")).to_have_text("delete undo")


def test_a_password_is_never_in_the_markup(page, visit, server):
    assert "from-the-database" not in page.request.get(f"{server.url}/safety/password").text()
    visit("password")
    assert "from-the-database" not in page.content()
    page.get_by_label("Password").fill("hunter2")
    for kind in ["text", "password"]:
        page.get_by_label("Show").click()
        expect(page.locator(f"input[type={kind}]")).to_have_value("hunter2")
    assert "hunter2" not in page.content()
    expect(page.locator("output")).to_have_text("7")
