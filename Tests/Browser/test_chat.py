"""The Showcase's chat."""

from playwright.sync_api import expect

from harness import Server, open_live


def test_two_tabs_talk(context):
    with Server("Showcase") as showcase:
        ada, guest = context.new_page(), context.new_page()
        open_live(ada, f"{showcase.url}/chat")
        expect(ada.locator("#online")).to_have_text("1")
        ada.fill("#name", "Ada")
        ada.focus("#message")
        said = ["<img src=x>", *(f"line {number}" for number in range(12))]
        for text in ["   ", *said]:
            ada.keyboard.type(f"{text}\n")
        expect(ada.locator("#messages p")).to_have_text(said)
        expect(ada.locator("#message")).to_have_value("")

        guest.set_viewport_size({"width": 375, "height": 700})
        open_live(guest, f"{showcase.url}/chat")
        expect(guest.locator("#messages p")).to_have_text(said)
        expect(guest.locator("#messages strong").first).to_have_text("Ada")
        expect(ada.locator("#online")).to_have_text("2")

        guest.fill("#message", "w" * 200)
        guest.press("#message", "Enter")
        for tab in (ada, guest):
            expect(tab.locator("#messages p")).to_have_text([*said, "w" * 200])
            expect(tab.locator("#messages li").last).to_be_in_viewport()
        assert guest.evaluate("document.documentElement.scrollWidth") == 375

        guest.close()
        expect(ada.locator("#online")).to_have_text("1")
        ada.close()
    assert showcase.log() == ""
