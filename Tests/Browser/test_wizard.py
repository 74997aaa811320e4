"""The Showcase's wizard."""

from playwright.sync_api import expect

from harness import open_live


def test_a_booking_by_keyboard_alone(page, showcase):
    def arrives_at(title):
        expect(page.get_by_role("heading", name=title)).to_be_focused()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    open_live(page, f"{showcase.url}/wizard")
    page.get_by_label("Name").focus()
    page.keyboard.type("Ada Lovelace")
    press("Tab")
    page.keyboard.type("ada@example.com")
    press("Enter")

    arrives_at("Choose your cabin")
    press("Tab", "ArrowDown", "Tab", "3", "Tab", "Space")
    expect(page.get_by_text("€396")).to_be_visible()
    press("Tab", "Enter")

    arrives_at("Who is coming?")
    expect(page.get_by_label("Name")).to_have_value("Ada Lovelace")
    press("Tab", "Enter")

    arrives_at("Choose your cabin")
    expect(page.get_by_label("Lake house")).to_be_checked()
    press("Tab", "Tab", "Enter")

    arrives_at("Check your booking")
    expect(page.locator("[aria-current=step]")).to_have_text("Review")
    press("Tab", "Tab", "Enter")

    arrives_at("You are booked")
    expect(page.get_by_text("€396")).to_be_visible()
    press("Tab", "Enter")

    arrives_at("Who is coming?")
    expect(page.get_by_label("Name")).to_have_value("")
