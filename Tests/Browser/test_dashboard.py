"""The Showcase's charts."""

import pytest
from playwright.sync_api import expect

from harness import open_live
from live_line import LINE_ERRORS
from test_accessibility import findings

SHOWN_TIPS = """[...document.querySelectorAll(".weft-chart-tip")]
  .filter((tip) => tip.offsetWidth > 1).map((tip) => tip.querySelector("b").textContent)"""


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def bar(page, month):
    return page.locator("#revenue .weft-chart-bar").first.locator("rect").nth(month - 1)


def test_charts_and_tooltips_need_no_script(browser, showcase):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{showcase.url}/dashboard")
        assert page.evaluate(SHOWN_TIPS) == []
        page.mouse.move(*middle(bar(page, 3)))
        [title] = page.evaluate(SHOWN_TIPS)
        assert title.startswith("March")


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_bars_labels_and_tooltips_line_up_and_pointing_sends_nothing(page, showcase, direction):
    with page.expect_websocket() as opened:
        open_live(page, f"{showcase.url}/dashboard")
    events = []
    opened.value.on("framesent", lambda frame: "," in frame and events.append(frame))
    page.evaluate("(direction) => { document.dir = direction }", direction)

    places = []
    for month, name in [(2, "February"), (11, "November")]:
        x, y = middle(bar(page, month))
        page.mouse.move(x, y)
        assert [title.split()[0] for title in page.evaluate(SHOWN_TIPS)] == [name]
        label = page.locator("#revenue .weft-chart-x > span", has_text=name[:3])
        assert middle(label)[0] == pytest.approx(x, abs=1)
        places.append(x)
    assert (places[0] < places[1]) == (direction == "ltr")
    # The browser reports its locale and its time zone by itself.
    assert [event for event in events if "facts" not in event] == []


def test_the_live_line_follows_its_values_by_edits(page, showcase):
    with page.expect_websocket() as opened:
        open_live(page, f"{showcase.url}/dashboard")
    line = page.locator("#visitors .weft-chart-outline")
    for _ in range(2):
        opened.value.wait_for_event("framereceived", lambda frame: ",[14," in frame)
        expect(line).not_to_have_attribute("d", line.get_attribute("d"))
        assert max(page.evaluate(LINE_ERRORS)) < 3


def test_a_click_and_the_keys_select(page, showcase):
    open_live(page, f"{showcase.url}/dashboard")
    selected = page.locator("#revenue [aria-current] b")
    page.mouse.click(*middle(bar(page, 3)))
    expect(selected).to_contain_text("March")
    page.keyboard.press("ArrowRight")
    expect(selected).to_contain_text("April")
    page.keyboard.press("Escape")
    expect(page.get_by_text("last year")).to_be_visible()

    page.locator("#fabrics path").nth(3).click()
    expect(page.get_by_text("metres of silk")).to_be_visible()


def test_a_phone_shows_fewer_labels_and_nothing_sticks_out(page, showcase):
    page.set_viewport_size({"width": 375, "height": 667})
    open_live(page, f"{showcase.url}/dashboard")
    for chart in ("#visitors", "#revenue"):
        boxes = page.locator(f"{chart} .weft-chart-x > span").evaluate_all(
            """(labels) => labels.filter((label) => label.offsetWidth)
              .map((label) => label.firstChild.getBoundingClientRect())
              .map((box) => [box.left, box.right])"""
        )
        assert 2 <= len(boxes) < page.locator(f"{chart} .weft-chart-x > span").count()
        edges = [edge for box in boxes for edge in box]
        assert edges == sorted(edges)
    for month in (6, 7):
        page.mouse.move(*middle(bar(page, month)))
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert findings(page) == []
