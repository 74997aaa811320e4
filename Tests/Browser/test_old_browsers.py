"""Chromium, made to lack what the oldest supported browsers lack."""

import pytest
from playwright.sync_api import expect

from harness import open_live


def test_a_browser_without_popovers_gets_the_page_and_a_reason(page, showcase):
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    page.goto(f"{showcase.url}/counter")
    expect(page.locator("#weft-notice")).to_contain_text("too old")
    expect(page.locator("#count")).to_have_text("0")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_colours_are_the_same_without_light_dark(page, showcase, scheme):
    def colours():
        page.goto(f"{showcase.url}/gallery")
        return page.evaluate("""[...document.querySelectorAll("[class*=weft-]")].map((element) => {
          const { color, backgroundColor, borderTopColor } = getComputedStyle(element);
          return [color, backgroundColor, borderTopColor];
        })""")

    def garble(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("light-dark(", "unknown("))

    # On a live page, lazy lists would be adding rows meanwhile.
    page.route("**/client.*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.emulate_media(color_scheme=scheme)
    expected = colours()
    page.route("**/ui.css*", garble)
    assert colours() == expected
    assert len({colour for each in expected for colour in each}) > 10


def test_an_upload_needs_no_abort_signal_any(page, site):
    page.add_init_script("delete AbortSignal.any")
    open_live(page, f"{site.url}/transfers")
    page.set_input_files("#files", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    expect(page.locator(".upload")).to_have_text("a.txt: done")


def test_the_enter_that_ends_a_composition_does_nothing_else(page, site):
    open_live(page, f"{site.url}/safety/amount")
    field = page.get_by_label("Amount")
    field.fill("1")
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    field.fill("2")
    field.press("Enter")
    expect(page.locator("output")).to_have_text("[2]")
