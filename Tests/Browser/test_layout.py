"""WeftUI's stacks, frames and shapes, measured. Each case is offered 300 by 100 pixels."""

import pytest
from playwright.sync_api import expect

# For each case, the left, top, width and height of its named views.
BOXES = {
    "row": {"stack": [0, 0, 58, 40], "a": [0, 10, 20, 20], "b": [28, 0, 30, 40]},
    "column": {"a": [10, 0, 20, 20], "b": [0, 22, 30, 40]},
    "layers": {"a": [0, 0, 50, 50], "b": [40, 40, 10, 10]},
    "spacer": {"outer": [0, 0, 300, 40], "a": [10, 10, 20, 20], "b": [270, 10, 20, 20]},
    "shares": {"a": [0, 0, 100, 100], "b": [100, 45, 100, 10], "c": [200, 0, 100, 100]},
    "contained": {"outer": [0, 0, 40, 30], "a": [0, 0, 40, 30]},
    "dividers": {
        "stack": [0, 0, 30, 20],
        "a": [0, 0, 20, 20],
        "upright": [20, 0, 1, 20],
        "padded": [25, 4, 1, 12],
        "level": [0, 20, 300, 1],
    },
    "badge": {
        "a": [0, 0, 50, 50],
        "b": [45, -5, 10, 10],
        "c": [0, 50, 40, 20],
        "d": [0, 50, 40, 20],
    },
    "scroll": {"a": [0, 0, 50, 20], "view": [50, 0, 250, 20], "wide": [50, 0, 900, 20]},
    "order": {"a": [15, 15, 20, 20], "b": [0, 50, 20, 20]},
    "block": {"a": [100, 30, 20, 20], "b": [100, 50, 100, 20]},
    "corner": {"a": [80, 40, 20, 20]},
    "limits": {"a": [90, 0, 120, 10], "b": [0, 65, 150, 20], "c": [0, 85, 70, 15]},
    "ratio": {"a": [0, 0, 300, 50], "b": [0, 50, 40, 20]},
    "images": {"a": [0, 0, 80, 40], "b": [80, 0, 40, 40], "c": [120, 0, 180, 90]},
    "unsound": {"a": [0, 0, 300, 10]},
    "grow": {
        "a": [0, 0, 100, 10],
        "b": [100, 0, 200, 10],
        "c": [0, 10, 100, 10],
        "d": [100, 10, 200, 10],
    },
    "wrap": {"a": [0, 0, 140, 10], "b": [144, 0, 140, 10], "c": [0, 16, 140, 10]},
    "element": {"a": [90, 90, 10, 10], "b": [7, 0, 10, 10]},
    "absolute": {"a": [260, 85, 10, 10], "b": [20, 0, 260, 10]},
    "wrapped": {"a": [5, 5, 290, 40], "b": [0, 50, 300, 50]},
    "kinds": {"a": [5, 5, 290, 40], "b": [0, 50, 300, 50]},
    "stacked": {"a": [0, 0, 300, 20], "b": [5, 25, 290, 70]},
    "chart": {"a": [0, 0, 20, 20], "b": [0, 20, 300, 80]},
    "unbounded": {"a": [0, 0, 300, 208]},
    "tall": {"a": [5, 5, 290, 390]},
}

# For each shape: the box of its outline, a point that it paints, and a near one that it does not.
SHAPES = {
    "circle": ([100, 0, 100, 100], [150, 2], [110, 10]),
    "dot": ([0, 0, 30, 30], [15, 2], [2, 2]),
    "capsule": ([0, 0, 300, 100], [50, 2], [12, 12]),
    "ellipse": ([0, 0, 300, 100], [150, 2], [50, 2]),
    "rounded": ([5, 5, 290, 90], [150, 1], [3, 3]),
    # The stroke stays 4 pixels wide, although the shape is stretched threefold.
    "custom": ([0, 0, 300, 100], [301, 50], [304, 50]),
    "path": ([10, 20, 30, 40], [11, 21], [9, 19]),
}

MEASURE = """(element) => {
  const stage = element.closest("[id]")?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x - stage.x, y - stage.y, width, height].map((length) => Math.round(length) + 0);
}"""


def named(scope, name):
    return scope.locator(f"[data-name={name}]")


def box(locator):
    return locator.evaluate(MEASURE)


@pytest.fixture
def cases(page, site):
    page.goto(f"{site.url}/layout")
    return page


def test_boxes(cases):
    measured = cases.evaluate(
        f"""(ids) => Object.fromEntries(ids.map((id) => [id, Object.fromEntries(
          [...document.querySelectorAll(`#${{id}} [data-name]`)]
            .map((element) => [element.dataset.name, ({MEASURE})(element)]))]))""",
        list(BOXES),
    )
    assert measured == BOXES


def test_shapes_fit_a_size_that_the_server_does_not_know(cases):
    def paints(name, point):
        return cases.locator(f"#{name}").evaluate(
            """(stage, [x, y]) => {
              stage.scrollIntoView({ block: "center" });
              const { left, top } = stage.getBoundingClientRect();
              return document.elementFromPoint(left + x, top + y) instanceof SVGGeometryElement;
            }""",
            point,
        )

    for name, (outline, inside, outside) in SHAPES.items():
        assert box(cases.locator(f"#{name} svg > *")) == outline, name
        assert (paints(name, inside), paints(name, outside)) == (True, False), name


def test_text(cases):
    assert box(named(cases.locator("#lines"), "a"))[3] == 48

    x, y, width, height = box(cases.locator("#centred .weft-text > span"))
    assert (x + width / 2, y + height / 2) == pytest.approx((100, 40), abs=1)

    squeezed = cases.locator("#squeezed")
    assert box(named(squeezed, "a"))[3] == 24
    x, _, width, _ = box(named(squeezed, "b"))
    assert x + width == pytest.approx(300, abs=1)

    expect(named(cases.locator("#weight"), "a")).to_have_css("font-weight", "700")
    expect(named(cases.locator("#weight"), "a")).to_have_css("font-size", "12px")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_named_colours_are_readable(cases, scheme):
    def luminances(name):
        colours = named(cases, name).evaluate_all(
            "(all) => all.map((text) => getComputedStyle(text).color.match(/\\d+/g).map(Number))"
        )
        return [
            sum(
                weight * ((channel / 255 + 0.055) / 1.055) ** 2.4
                for weight, channel in zip((0.2126, 0.7152, 0.0722), colour, strict=True)
            )
            for colour in colours
        ]

    cases.emulate_media(color_scheme=scheme)
    inks, papers = luminances("ink"), luminances("paper")
    assert (len(inks), len(papers)) == (16, 4)
    assert all((paper > 0.5) == (scheme == "light") for paper in papers)
    assert min((max(a, b) + 0.05) / (min(a, b) + 0.05) for a in inks for b in papers) >= 4.5


def test_a_root_that_hugs_its_content_is_centred(page, site):
    page.set_viewport_size({"width": 800, "height": 600})
    page.goto(f"{site.url}/layout/centred")
    x, y, width, height = box(named(page, "card"))
    assert width < 400
    assert (x + width / 2, y + height / 2) == pytest.approx((400, 300), abs=1)


def test_a_scroll_view_takes_the_rest_of_the_window_and_scrolls_by_keyboard(page, site):
    page.set_viewport_size({"width": 800, "height": 600})
    page.goto(f"{site.url}/layout/window")
    assert box(named(page, "middle")) == [0, 50, 800, 520]
    assert box(named(page, "bottom")) == [350, 570, 100, 30]
    viewport = page.locator("meta[name=viewport]").last
    assert "viewport-fit=cover" in viewport.get_attribute("content")

    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(named(page, "middle")).to_have_js_property("scrollTop", 5000 - 520)


def test_lists_side_by_side_fill_the_window_and_scroll_by_keyboard(page, site):
    page.set_viewport_size({"width": 800, "height": 600})
    page.goto(f"{site.url}/layout/split")
    assert box(named(page, "master")) == [0, 50, 300, 520]
    assert box(named(page, "detail")) == [310, 60, 480, 500]
    assert box(named(page, "bottom")) == [350, 570, 100, 30]

    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(named(page, "master").get_by_text("Row 19")).to_be_in_viewport()
