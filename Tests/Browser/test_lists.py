"""Lazy lists, tables and grids, paged sources and feeds."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Locator, Page, expect

from harness import Server, open_live
from relay import forget_session
from slow_link import SlowLink

HELPERS = """
window.frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.scroller = () => {
  const rows = document.getElementById("rows");
  return rows.scrollHeight > rows.clientHeight + 1 ? rows : document.scrollingElement;
};
window.inView = () => {
  const { top, bottom } = document.getElementById("rows").getBoundingClientRect();
  const [from, to] = [Math.max(top + 2, 0), Math.min(bottom - 2, innerHeight)];
  const rows = [...document.querySelectorAll("[data-weft-lazy] > :not(.weft-held)")].filter(
    (row) => row.getBoundingClientRect().bottom > from && row.getBoundingClientRect().top < to);
  const isFull = rows.length > 0 && rows[0].getBoundingClientRect().top <= from + 1
    && rows.at(-1).getBoundingClientRect().bottom >= to - 1;
  return isFull ? rows : null;
};
window.filled = async () => {
  const deadline = Date.now() + 30000;
  do {
    await frame();
    if (Date.now() > deadline) throw new Error("No rows came.");
  } while (!inView());
  return inView();
};
"""


@pytest.fixture(autouse=True)
def helpers(page: Page) -> None:
    page.add_init_script(HELPERS)


def open_list(page: Page, url: str) -> None:
    open_live(page, url)
    page.wait_for_selector("[data-weft-lazy][style*=--weft-after]", state="attached")


def scroll_to(page: Page, top: int) -> None:
    """Scrolls, and waits until rows fill the viewport."""
    page.evaluate("(top) => { scroller().scrollTop = top; return frame() }", top)
    page.wait_for_function("() => inView()")


def first_in_view(page: Page) -> tuple[str, float]:
    return page.evaluate("[inView()[0].textContent, inView()[0].getBoundingClientRect().top]")


def assert_still_at(page: Page, place: tuple[str, float]) -> None:
    row = page.locator(".weft-row", has=page.get_by_text(place[0], exact=True))
    assert row.bounding_box()["y"] == pytest.approx(place[1], abs=1.5)


def text(page: Page, exactly: str) -> Locator:
    return page.get_by_text(exactly, exact=True)


def test_the_long_list_stays_small_and_reaches_its_end(page: Page, showcase: Server) -> None:
    open_list(page, f"{showcase.url}/list")
    page.evaluate("""() => {
      window.most = 0;
      new MutationObserver(() => {
        most = Math.max(most, document.querySelectorAll("*").length);
      }).observe(document.body, { childList: true, subtree: true });
    }""")
    expect(text(page, "Row 1")).to_be_in_viewport()
    expect(page.locator("#rows [role=listitem]").first).to_have_attribute("aria-setsize", "100000")

    page.evaluate("rows.scrollTop = rows.scrollHeight")
    page.locator("#rows").evaluate("(rows) => rows.scrollIntoView()")
    expect(text(page, "Row 100000")).to_be_in_viewport(ratio=1)
    for top in (2_200_000, 1234, 4_000_000, 70_000):
        scroll_to(page, top)
        assert int(first_in_view(page)[0].split()[1]) == pytest.approx(top / 44 + 1, abs=2)
    page.evaluate("async () => { for (let i = 40; i--; await frame()) rows.scrollTop += 1000 }")

    page.locator("#rows").press("End")
    expect(text(page, "Row 100000")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Home")
    expect(text(page, "Row 1")).to_be_in_viewport(ratio=1)
    assert 0 < page.evaluate("most") < 2000


@pytest.mark.parametrize("path", ["uneven", "window"])
def test_uneven_rows_hold_still(page: Page, site: Server, path: str) -> None:
    open_list(page, f"{site.url}/lists/{path}")
    scroll_to(page, 500_000)
    for button, count in (("#insert", "20500"), ("#remove", "19800")):
        place = first_in_view(page)
        page.click(button)
        expect(page.locator(".weft-row").first).to_have_attribute("aria-setsize", count)
        assert_still_at(page, place)

    # Upwards through rows that were never measured, each step moves the rows by just that step.
    scroll_to(page, 9000)
    slips = page.evaluate("""async () => {
      const slips = [];
      while (scroller().scrollTop > 300) {
        const [row] = await filled();
        const top = row.getBoundingClientRect().top;
        scroller().scrollTop -= 250;
        await filled();
        slips.push(Math.abs(row.getBoundingClientRect().top - top - 250));
      }
      return slips;
    }""")
    assert len(slips) > 20
    assert max(slips) <= 1.5

    # A row above the viewport grows by itself.
    scroll_to(page, 300_000)
    place = first_in_view(page)
    page.evaluate("""async () => {
      inView()[0].previousElementSibling.style.height = "500px";
      await frame();
    }""")
    assert_still_at(page, place)

    page.evaluate("scroller().scrollTop = scroller().scrollHeight")
    expect(text(page, "Row 19999")).to_be_in_viewport()


def test_a_list_longer_than_any_element_can_be(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/huge")
    page.evaluate("rows.scrollTop = rows.scrollHeight")
    expect(text(page, "Row 49999999")).to_be_in_viewport()
    scroll_to(page, 4_000_000)
    name, top = first_in_view(page)
    assert int(name.split()[1]) == pytest.approx(25_000_000, rel=0.001)
    for _ in range(12):
        page.evaluate("async () => { rows.scrollTop += 220; await filled() }")
    assert_still_at(page, (f"Row {int(name.split()[1]) + 60}", top))


def test_a_grid_that_runs_leftwards_reaches_its_end(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/leftwards")
    page.evaluate("across.scrollLeft = -across.scrollWidth")
    expect(text(page, "h29999")).to_be_in_viewport()


def test_a_slow_link_has_rows_ready_and_a_reconnect_keeps_the_place(
    page: Page, site: Server
) -> None:
    with SlowLink(site) as link:
        open_list(page, f"{link.url}/lists/uneven")
        scroll_to(page, 700_000)
        # Rows are there before they are scrolled to, with no wait for the server.
        for step in (400, -800, 400):
            assert page.evaluate("(step) => { rows.scrollTop += step; return !!inView() }", step)
        page.evaluate("frame()")

        place = first_in_view(page)
        old = page.query_selector("#rows")
        forget_session(page)
        link.cut()
        page.wait_for_function("(old) => !old.isConnected && inView()", arg=old)
        assert_still_at(page, place)
        assert "may not have been saved" not in page.content()


@pytest.fixture
def busy_site() -> Iterator[Server]:
    """A site that is left with running handlers, which a clean stop would wait for."""
    with Server("TestSite") as server:
        yield server
        server.process.kill()
    assert server.log() == ""


def test_rows_are_recycled_clean(page: Page, busy_site: Server) -> None:
    open_list(page, f"{busy_site.url}/lists/recycled")
    for top in range(100_000, 400_000, 50_000):
        scroll_to(page, top)
        if top == 100_000:
            # Everything in the window is marked and used.
            page.evaluate("""() => {
              for (const element of rows.querySelectorAll("[data-weft-lazy] *")) {
                element.once = element.textContent;
                element.scrollTop = 30;
                if (element.matches("input")) element.value = "typed";
                if (element.matches("details")) element.open = true;
                if (element.matches("button, b")) element.click();
                element.setAttribute("data-stray", "");
              }
            }""")
            expect(page.locator("#rows .clicked").nth(5)).to_be_attached()
            expect(page.locator(".acted").first).to_be_attached()
            expect(page.locator(".waits[data-weft-pending]").first).to_be_attached()
            continue
        marks = "[data-stray], .clicked, [open], .acted, [data-weft-pending], [data-weft-waiting]"
        assert page.locator("#rows").locator(marks).count() == 0
        assert page.evaluate("""[...rows.querySelectorAll("*")].every(
          (element) => !element.scrollTop && !element.value
            && !(element.matches("input, details, b") && "once" in element)
            && !(element.matches("i") && element.once && element.once !== element.textContent))""")
        reused = page.evaluate("""[...rows.querySelectorAll("button")]
          .filter((button) => "once" in button).map((button) => button.id)""")
        if reused:
            break
    assert len(reused) > 5
    button = page.locator(f"#{reused[0]}")
    button.dispatch_event("click")
    expect(button).to_have_text(f"{reused[0][1:]}: 1")
    expect(page.locator(".clicked")).to_have_count(1)


def test_the_focused_row_stays(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/recycled")
    page.locator("#f2").press_sequentially("ab")
    scroll_to(page, 300_000)
    expect(page.locator("#f4")).to_have_count(0)
    page.keyboard.type("c")
    expect(page.locator("#f4")).to_be_attached()
    expect(page.locator("#f2")).to_have_value("abc")
    expect(page.locator("#f2")).to_be_in_viewport()

    page.locator("#rows").focus()
    scroll_to(page, 300_000)
    expect(page.locator("#f2")).to_have_count(0)


def test_a_row_stays_while_its_sheet_is_open(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/sheets")
    text(page, "Edit 1").click()
    page.get_by_label("Note").fill("typed")
    expect(page.locator("html")).to_have_css("overflow-y", "hidden")

    page.evaluate("scrollTo(0, 100_000)")
    expect(text(page, "Edit 2")).to_have_count(0)
    expect(page.get_by_label("Note")).to_have_value("typed")

    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_css("overflow-y", "visible")


def test_a_lazy_table_sorts_by_keyboard_and_scrolls_both_ways(page: Page, site: Server) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    open_list(page, f"{site.url}/lists/table")
    expect(page.get_by_role("table")).to_have_attribute("aria-rowcount", "5001")
    assert page.evaluate("rows.scrollWidth > 600 && document.documentElement.scrollWidth <= 375")

    page.get_by_role("button", name="Number").press("Enter")
    expect(page.locator("th").first).to_have_attribute("aria-sort", "descending")
    expect(page.locator("td").first).to_have_text("4999")
    page.keyboard.press("End")
    last = page.locator("[aria-rowindex='5001'] td").first
    expect(last).to_have_text("0")
    expect(last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("th").first).to_be_in_viewport()
    assert page.locator("tr").count() < 200


def test_grids_lay_out_and_reach_their_ends(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/grids")
    widths = "(cells) => cells.map((cell) => cell.offsetWidth)"
    assert page.locator("#mixed .weft-cell").evaluate_all(widths) == [100, 200, 200]
    box = lambda name: text(page, name).bounding_box()  # noqa: E731
    assert box("v0")["y"] == box("v3")["y"] == box("v4")["y"] - 58
    assert box("h0")["x"] == box("h2")["x"] == box("h3")["x"] - 88

    page.evaluate("down.scrollTop = down.scrollHeight; across.scrollLeft = across.scrollWidth")
    expect(text(page, "v29999")).to_be_in_viewport()
    expect(text(page, "h29999")).to_be_in_viewport()
    assert box("v29996")["y"] == box("v29999")["y"]
    assert page.locator(".weft-cell").count() < 600

    # Another number of columns keeps the same cells in view.
    page.evaluate("down.scrollTop = 58 * 3000")
    expect(text(page, "v12004")).to_be_in_viewport()
    page.evaluate("down.style.width = '370px'")
    page.wait_for_function("""() => {
      const { children } = down.querySelector("[data-weft-lazy]");
      return children[0].getAttribute("aria-posinset") % 3 === 1
        && children[3].offsetTop > children[2].offsetTop;
    }""")
    expect(text(page, "v12004")).to_be_in_viewport()


def test_a_source_loads_as_the_visitor_nears_its_end(page: Page, site: Server) -> None:
    open_list(page, f"{site.url}/lists/paged")
    expect(page.locator(".weft-row").first).to_have_attribute("aria-setsize", "-1")
    for count in (200, 300):
        page.evaluate("rows.scrollTop = rows.scrollHeight")
        expect(page.locator(f"[data-weft-lazy*=' {count} 0']")).to_be_attached()
        expect(text(page, f"Row {count - 101}")).to_be_in_viewport()
    page.evaluate("rows.scrollTop = rows.scrollHeight")
    expect(page.get_by_role("status")).to_have_count(0)
    expect(text(page, "Row 299")).to_have_count(1)
    expect(page.locator(".weft-row").last).to_have_attribute("aria-setsize", "300")


def test_a_feed_sticks_to_its_end_only_for_a_visitor_who_is_there(page: Page, site: Server) -> None:
    open_live(page, f"{site.url}/lists/feed")
    expect(text(page, "Line 99")).to_be_in_viewport()
    page.evaluate("""() => {
      window.touched = 0;
      new MutationObserver((records) => {
        for (const record of records) {
          touched += Math.max(1, record.addedNodes.length + record.removedNodes.length);
        }
      }).observe(feed, { childList: true, attributes: true, characterData: true, subtree: true });
    }""")
    page.click("#add")
    expect(text(page, "Line 100")).to_be_in_viewport(ratio=1)
    assert page.evaluate("touched") == 1

    page.evaluate("feed.scrollTop -= 900")
    top = text(page, "Line 60").bounding_box()["y"]
    for line in range(101, 109):
        page.click("#add")
        expect(text(page, f"Line {line}")).to_be_attached()
        assert text(page, "Line 60").bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(text(page, "Line 3")).to_have_count(0)

    page.evaluate("feed.scrollTop += 9000")
    page.click("#add")
    expect(text(page, "Line 109")).to_be_in_viewport(ratio=1)


def test_a_box_that_fills_out_of_sight_does_not_move_the_page(page, site):
    open_live(page, f"{site.url}/lists/late")
    button = page.get_by_role("button", name="Fill")
    button.scroll_into_view_if_needed()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    before = button.bounding_box()["y"]
    button.click()
    expect(page.get_by_text("Row 0", exact=True)).to_be_attached()
    assert button.bounding_box()["y"] == before
