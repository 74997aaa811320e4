"""The Showcase's sign-up form."""

import pytest
from playwright.sync_api import expect

from harness import open_live, wait_until_live
from slow_link import SlowLink

REQUIRED = {
    "#name": "Ada",
    "#username": "ada",
    "#email": "ada@example.org",
    "#password": "correct horse",
    "#confirmation": "correct horse",
}


@pytest.fixture
def slow_form(page, showcase):
    with SlowLink(showcase) as link:
        open_live(page, f"{link.url}/form")
        yield page
        page.close()


def fill_in(page):
    for selector, text in REQUIRED.items():
        page.fill(selector, text)
    page.select_option("#country", "Peru")
    page.check("#terms")


def test_fast_typing_on_a_slow_link_loses_nothing(slow_form):
    text = "The quick brown fox jumps over the lazy dog"
    slow_form.locator("#name").press_sequentially(text, delay=20)
    slow_form.keyboard.press("Home")
    slow_form.keyboard.type("Now: ", delay=100)
    expect(slow_form.locator("#name-echo")).to_have_text(f"Now: {text}")
    expect(slow_form.locator("#name")).to_have_value(f"Now: {text}")
    assert slow_form.locator("#name").evaluate("(field) => field.selectionStart") == 5


def test_every_kind_of_field_reaches_the_server_and_is_reset(slow_form):
    page = slow_form
    fill_in(page)
    page.fill("#about", "two\nlines")
    page.fill("#looms", "3")
    page.fill("#rate", " 1,250.50 ")
    page.fill("#birthday", "1990-02-03")
    page.fill("#call", "2099-01-02T09:30")
    page.fill("#hours", "25")
    page.select_option("#crafts", ["Weaving", "Dyeing"])
    page.get_by_label("Mill").check()
    expect(page.locator("[type=radio][checked]")).to_have_value("Mill")
    expect(page.locator("#crafts [selected]")).to_have_text(["Weaving", "Dyeing"])
    expect(page.locator("[for=hours]")).to_have_text("Hours a week: 25")
    expect(page.locator("#call")).to_have_attribute("value", "2099-01-02T09:30")
    expect(page.locator("#password")).to_have_value("correct horse")
    assert "horse" not in page.content()
    expect(page.locator(".weft-message")).to_have_count(0)

    page.click("#reset")
    for selector in [*REQUIRED, "#about", "#looms", "#rate", "#birthday", "#call", "#country"]:
        expect(page.locator(selector)).to_have_value("")
    expect(page.locator("#hours")).to_have_value("10")
    expect(page.locator("#crafts")).to_have_values([])
    expect(page.get_by_label("Hobby")).to_be_checked()
    expect(page.locator("#terms")).not_to_be_checked()


def test_an_empty_form_shows_its_messages_and_focuses_the_first(slow_form):
    slow_form.click("#submit")
    name = slow_form.locator("#name")
    expect(name).to_be_focused()
    expect(name).to_have_accessible_description("This is required.")
    expect(slow_form.locator("[aria-invalid=true]")).to_have_count(6)
    expect(slow_form.locator("#terms")).to_have_accessible_name("I accept the terms")


def test_the_first_error_does_not_take_the_focus_from_someone_typing(slow_form):
    slow_form.focus("#city")
    slow_form.evaluate("""() => {
      document.forms[0].requestSubmit();
      document.execCommand("insertText", false, "Li");
    }""")
    expect(slow_form.locator("#name")).to_have_attribute("aria-invalid", "true")
    slow_form.keyboard.type("ma")
    expect(slow_form.locator("#city")).to_have_value("Lima")


def test_enter_sends_a_debounced_edit_before_the_submit(slow_form):
    fill_in(slow_form)
    slow_form.fill("#username", "")
    slow_form.keyboard.type("admin\n")
    expect(slow_form.locator("#username")).to_have_accessible_description("That name is taken.")
    slow_form.keyboard.type("a\n")
    expect(slow_form.locator("#welcome")).to_have_text("Welcome, Ada!")
    expect(slow_form.locator("#password")).to_have_value("")
    expect(slow_form.locator("[data-weft-changed]")).to_have_count(0)


@pytest.mark.parametrize(
    ("selector", "keys", "message"),
    [
        ("#birthday", "12", "Enter a complete, valid date or time."),
        ("#looms", "-", "Enter a number."),
    ],
)
def test_what_the_browser_cannot_read_is_a_message(page, showcase, selector, keys, message):
    open_live(page, f"{showcase.url}/form")
    fill_in(page)
    page.locator(selector).press_sequentially(keys)
    page.evaluate("document.forms[0].requestSubmit()")
    expect(page.locator(".weft-message")).to_have_text([message])
    page.click("#reset")
    expect(page.locator(".weft-message")).to_have_count(0)
    assert page.locator(selector).evaluate("(field) => field.validity.badInput") is False


def test_a_form_is_not_submitted_without_a_text_that_was_too_long_to_send(page, showcase):
    open_live(page, f"{showcase.url}/form")
    page.evaluate("""() => document.head.append(
      Object.assign(document.createElement("meta"),
        { name: "weft-too-large", content: "Zu viel" }))""")
    page.fill("#city", "x" * 1_100_000)
    page.click("#weft-notice")
    page.evaluate("document.forms[0].requestSubmit()")
    expect(page.locator("#weft-notice")).to_have_text("Zu viel")
    page.fill("#name", "Ada")
    expect(page.locator("#name-echo")).to_have_text("Ada")
    expect(page.locator(".weft-message")).to_have_count(0)


def test_a_cancel_button_does_not_submit(page, showcase):
    open_live(page, f"{showcase.url}/form")
    page.locator("#submit").evaluate("(button) => button.setAttribute('formmethod', 'dialog')")
    page.click("#submit")
    page.fill("#name", "Ada")
    expect(page.locator("#name-echo")).to_have_text("Ada")
    expect(page.locator(".weft-message")).to_have_count(0)


def test_numbers_and_times_follow_the_browser(browser, showcase):
    with browser.new_context(locale="de-DE", timezone_id="Europe/Berlin") as context:
        page = context.new_page()
        open_live(page, f"{showcase.url}/form")
        page.fill("#rate", "12.5")
        page.fill("#call", "2099-03-29T02:30")
        page.focus("#city")
        expect(page.locator(".weft-message")).to_contain_text(["Use “,”", "does not exist"])
        page.fill("#rate", "12,5")
        page.fill("#call", "2099-03-29T03:30")
        expect(page.locator(".weft-message")).to_have_count(0)


def test_leaving_unsaved_changes_asks_first(slow_form):
    page, asked = slow_form, []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    # At once, so the server has not heard of the edit yet.
    page.focus("#city")
    page.evaluate("""() => {
      document.execCommand("insertText", false, "Lima");
      document.querySelector("nav [href='/counter']").click();
    }""")
    assert asked == ["Leave without signing up?"]
    expect(page.locator("[data-weft-changed]")).to_have_count(1)

    page.click("#city")
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    wait_until_live(page)
    assert asked[1:] == ["beforeunload"]


def test_an_untouched_form_is_left_without_a_question(page, showcase):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    open_live(page, f"{showcase.url}/form")
    page.click("nav [href='/counter']")
    expect(page.locator("#count")).to_have_text("0")
    assert asked == []
