"""The controls of WeftUI, worked without a pointer."""

from playwright.sync_api import expect

from harness import open_live
from slow_link import SlowLink


def test_quick_messages_stay_apart_on_a_slow_link(page, showcase):
    with SlowLink(showcase) as link:
        open_live(page, f"{link.url}/gallery")
        field = page.get_by_role("textbox", name="Message", exact=True)
        field.press_sequentially("hello\nworld again\nand")
        expect(page.get_by_text("world again", exact=True)).to_have_count(1)
        expect(page.get_by_text("hello", exact=True)).to_have_count(1)
        expect(field).to_have_attribute("value", "and")
        expect(field).to_have_value("and")
        page.close()


def test_every_control_works_by_keyboard(page, site):
    open_live(page, f"{site.url}/controls")
    keys, log = page.keyboard, page.locator("pre")

    def button(name):
        return page.get_by_role("button", name=name)

    def option(group, number):
        return page.get_by_label(group).get_by_label(f"Option {number}")

    def tab_to(control, *presses, text=""):
        keys.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")
        keys.type(text)
        for key in presses:
            keys.press(key)

    name, age = page.get_by_label("Name"), page.get_by_label("Age")
    place = age.bounding_box()
    tab_to(name, "Enter")
    expect(name).to_have_attribute("aria-invalid", "true")
    assert age.bounding_box() == place, "a message moves nothing"
    keys.type("Ada")
    tab_to(age, text="36")
    tab_to(page.get_by_label("Password"), text="secret")
    tab_to(page.get_by_label("Notes"), text="a\nb")
    tab_to(page.get_by_role("switch", name="Switch"), "Space")
    tab_to(page.get_by_role("slider", name="Level"), "ArrowRight")
    # The year is followed by the calendar's button.
    tab_to(page.get_by_label("Day"), "Tab", text="01012030")
    tab_to(page.get_by_role("combobox", name="Menu"), "ArrowDown")
    tab_to(option("Radio", 1), "ArrowDown")
    tab_to(option("Segments", 1), "ArrowRight")
    tab_to(option("Several", 1))
    tab_to(option("Several", 2), "Space")
    tab_to(page.get_by_label("Search"), "Enter", text="tea")
    expect(log).to_have_text("searched tea")

    tab_to(button("Edit"), "Enter")
    sheet = page.get_by_role("dialog", name="Details")
    alert = page.get_by_role("alertdialog", name="Sure?")
    expect(sheet.get_by_role("button", name="Ask")).to_be_focused()
    for answer in (["Escape"], ["Enter"], ["Shift+Tab", "Space"]):
        keys.press("Enter")
        expect(alert.get_by_role("button", name="No")).to_be_focused()
        for key in answer:
            keys.press(key)
        expect(page.locator("[role=alertdialog]")).to_have_count(0)
        expect(button("Ask")).to_be_focused()
    tab_to(button("Done"), "Enter")
    expect(button("Edit")).to_be_focused()
    keys.press("Space")
    expect(sheet).to_be_visible()
    keys.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    tab_to(button("Save"), "Enter")
    expect(log).to_have_text(
        "searched tea; no; no; yes true; saved Ada 36 secret 3 true; 5 1893456000.0 [2, 2, 2] [2]"
    )
