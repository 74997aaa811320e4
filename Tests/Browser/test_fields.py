"""Fields that the server writes while the visitor edits them."""

from playwright.sync_api import expect

from harness import open_live
from relay import Relay


def test_a_slow_echo_never_overwrites_typing(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/fields")
    relay.hold()
    page.locator("input").press_sequentially("abc")
    relay.wait_for_frames(4)
    relay.inject(relay.down[1])
    expect(page.locator("output")).to_have_text("A")
    expect(page.locator("input")).to_have_value("abc")
    for frame in relay.down[2:]:
        relay.inject(frame)
    expect(page.locator("input")).to_have_value("ABC")


def test_the_caret_stays_when_the_server_rewrites_a_field(page, site):
    open_live(page, f"{site.url}/fields")
    page.fill("input", "AD")
    page.keyboard.press("ArrowLeft")
    for key, text in [("b", "ABD"), ("c", "ABCD")]:
        page.keyboard.press(key)
        expect(page.locator("input")).to_have_value(text)


def test_a_field_is_not_written_during_composition(page, context, site):
    open_live(page, f"{site.url}/fields")
    page.focus("input")
    input_method = context.new_cdp_session(page)
    input_method.send(
        "Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2}
    )
    expect(page.locator("output")).to_have_text("NI")
    expect(page.locator("input")).to_have_value("ni")
    input_method.send("Input.insertText", {"text": "你a"})
    expect(page.locator("input")).to_have_value("你A")


def test_a_field_follows_the_server_only_in_what_the_server_changed(page, site):
    open_live(page, f"{site.url}/choices")
    for select in ["#free", "#set"]:
        page.select_option(select, index=2)
    page.check("#free-box")
    page.dblclick("#set-box")
    page.fill("textarea", "typed")
    page.click("#next")
    expect(page.locator("textarea")).to_have_value("text 1")
    expect(page.locator("#set")).to_have_value("1")
    expect(page.locator("#set-box")).not_to_be_checked()
    expect(page.locator("#free")).to_have_value("2-1")
    expect(page.locator("#free-box")).to_be_checked()


def test_an_async_echo_waits_for_the_last_edits_handler(page, site):
    open_live(page, f"{site.url}/slow-echo")
    page.locator("input").press_sequentially("ab")
    for echo, shown in [("A", "ab"), ("AB", "AB")]:
        page.click("#finish")
        expect(page.locator("output")).to_have_text(echo)
        expect(page.locator("input")).to_have_value(shown)


def test_a_new_field_does_not_take_the_focus_in_the_middle_of_a_word(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/late")
    relay.hold()
    page.click("#next")
    page.locator("#early").press_sequentially("hel")
    relay.wait_for_frames(2)
    relay.release()
    expect(page.locator("#late")).to_be_visible()
    page.keyboard.type("lo")
    page.keyboard.press("Tab")
    expect(page.locator("output")).to_have_text("hello")


def test_patched_sliders_heads_and_forms_are_as_a_parser_makes_them(page, site):
    open_live(page, f"{site.url}/late")
    page.click("#next")
    expect(page.locator("#late")).to_be_focused()
    expect(page).to_have_title("ran")
    sliders = page.locator("[type=range]").all()
    assert [slider.input_value() for slider in sliders] == ["150", "250"]
    page.click("#next")
    expect(page.locator("body")).to_have_css("z-index", "2")
    expect(page.locator("body")).to_have_css("color", "rgb(255, 0, 0)")
    assert page.evaluate("document.forms.length") == 1
