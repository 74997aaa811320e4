"""Typed events, from the DOM to the handler."""

import pytest
from playwright.sync_api import expect

from harness import open_live


@pytest.fixture
def seen(page, site):
    open_live(page, f"{site.url}/events")
    return expect(page.locator("li")).to_have_text


def test_clicks_bubble_unless_stopped(page, seen):
    page.dblclick("#bubbles")
    page.click("#stops")
    seen(["inner", "outer", "inner", "outer", "double", "link"])
    assert page.url.endswith("/events")


def test_only_the_filtered_keys_are_sent(page, seen):
    page.focus("#keys")
    for key in ["a", "Shift+Enter", "Enter", "Control+k", "Control+Shift+K", "Space", "Shift+!"]:
        page.keyboard.press(key)
    page.locator("#keys").blur()
    seen(["focus", "enter", "K true", "space", "bang", "blur"])


def test_fields_and_forms_carry_their_values(page, seen):
    page.fill("#text", 'é "<b>')
    page.check("#box")
    page.uncheck("#box")
    page.select_option("select", ["1", "3"])
    page.click("#send")
    seen(
        ['input é "<b>', "box true", "box false", 'many ["1", "3"]', 'submit é "<b> ["1", "3"] me']
    )


def test_pointer_and_custom_events(page, seen):
    page.locator("#pad").evaluate(
        """(pad) => {
          const { x, y } = pad.getBoundingClientRect();
          pad.dispatchEvent(new PointerEvent("pointerdown", { clientX: x + 12, clientY: y + 7 }));
          pad.dispatchEvent(new CustomEvent("app:pick", { detail: { ids: [4, 2] } }));
        }"""
    )
    seen(["down 12.0 7.0", "pick [4, 2]"])


def test_text_that_cannot_be_sent_does_not_end_the_page(page, seen):
    put = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')) }"
    page.locator("#text").evaluate(put, "x" * 1_100_000)
    expect(page.locator("#weft-notice")).to_have_text("That is too much text to send.")
    page.locator("#text").evaluate(f"(field) => ({put})(field, 'a\\ud83d')")
    seen(["input a\ufffd"])


def test_an_element_is_pending_while_its_handler_is_suspended(page, seen):
    page.click("#slow")
    expect(page.locator("[data-weft-pending]")).to_have_id("slow")
    page.click("#finish")
    expect(page.locator("[data-weft-pending]")).to_have_count(0)


def test_the_title_and_stylesheets_follow_state(page, seen):
    for title, colour in [("Red <b>", "rgb(255, 0, 0)"), ("TestSite", "rgb(0, 0, 0)")]:
        page.click("#style")
        expect(page).to_have_title(title)
        expect(page.locator("body")).to_have_css("color", colour)
