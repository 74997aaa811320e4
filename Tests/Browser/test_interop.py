"""The Showcase's /interop."""

from playwright.sync_api import Page, expect

from harness import open_live

LIGHT, DARK = [79, 70, 214, 255], [162, 156, 255, 255]


def wait_for_bar(page: Page, index: int, color: list[int]) -> None:
    """Waits until the middle of the chart has this colour, in the column of a bar."""
    page.wait_for_function(
        """([index, color]) => {
          const { width, height } = chart;
          const x = width * (index + 0.5) / 7;
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(chart, -Math.round(x), -Math.round(height / 2));
          return `${copy.getImageData(0, 0, 1, 1).data}` === `${color}`;
        }""",
        arg=[index, color],
    )


def test_the_chart_follows_density_size_and_colour_scheme(browser, showcase):
    with browser.new_context(device_scale_factor=2) as context:
        page = context.new_page()
        open_live(page, f"{showcase.url}/interop")
        wait_for_bar(page, 4, LIGHT)
        page.emulate_media(color_scheme="dark")
        wait_for_bar(page, 4, DARK)
        page.set_viewport_size({"width": 400, "height": 800})
        page.wait_for_function(
            "() => chart.clientWidth < 400 && chart.width === chart.clientWidth * 2"
        )
        expect(page.locator("#viewport")).to_have_text("400 \u00d7 800")
        expect(page.locator("#scheme")).to_have_text("Dark")


def test_a_picked_day_unfolds_and_takes_orders(page, showcase):
    open_live(page, f"{showcase.url}/interop")
    wait_for_bar(page, 4, LIGHT)
    page.evaluate(
        """window.folds = 0;
        addEventListener("transitionrun", (e) => { folds += e.propertyName === "opacity" })"""
    )
    page.click("#chart")
    expect(page.locator("#day p")).to_have_text("Thursday 21 orders")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#day p")).to_have_text("Friday 26 orders")
    page.get_by_role("button", name="Add an order").click()
    expect(page.locator("#day p")).to_have_text("Friday 27 orders")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#day")).to_have_count(0)
    assert page.evaluate("folds") == 2


def test_clearing_asks_in_a_modal_dialog(page, showcase):
    open_live(page, f"{showcase.url}/interop")
    wait_for_bar(page, 4, LIGHT)
    page.click("#clear")
    expect(page.locator("dialog:modal")).to_be_visible()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("#clear")).to_have_text("Refill")
    wait_for_bar(page, 4, [0, 0, 0, 0])
