"""The Showcase's /table: every control, and what each does to the DOM."""

import pytest
from playwright.sync_api import expect

from harness import open_live

WATCH = """() => {
  const tbody = document.querySelector("#tbody");
  const nodes = () => {
    const walker = document.createTreeWalker(tbody);
    const all = [];
    while (walker.nextNode()) all.push(walker.currentNode);
    return all;
  };
  const original = new Set(nodes());
  const records = [];
  new MutationObserver((batch) => records.push(...batch)).observe(tbody, {
    subtree: true, childList: true, attributes: true, characterData: true,
  });
  const ids = (list) =>
    records.flatMap((record) => [...record[list]]).map((row) => Number(row.cells[0].textContent));
  window.changes = () => ({
    inserted: ids("addedNodes").sort((a, b) => a - b),
    removed: ids("removedNodes").sort((a, b) => a - b),
    edits: records.filter(({ type }) => type !== "childList").length,
    created: nodes().filter((node) => !original.has(node)).length,
  });
}"""
UNCHANGED = {"inserted": [], "removed": [], "edits": 0, "created": 0}


@pytest.fixture(autouse=True)
def _thousand_rows(page, showcase):
    open_live(page, f"{showcase.url}/table")
    page.click("#run")
    expect_ids(page, range(1, 1001))
    page.evaluate(WATCH)


def column(page, index):
    return page.evaluate(
        "(index) => [...document.querySelector('#tbody').rows]"
        ".map((row) => row.cells[index].textContent)",
        index,
    )


def expect_ids(page, ids):
    page.wait_for_function(
        "(ids) => [...document.querySelector('#tbody').rows]"
        ".map((row) => row.cells[0].textContent).join() === ids",
        arg=",".join(map(str, ids)),
    )


def link(page, row, cell):
    return page.locator(f"#tbody tr:nth-child({row}) td:nth-child({cell}) a")


def test_rows_have_the_benchmark_shape(page):
    cells = page.locator("#tbody tr:first-child td")
    expect(cells).to_have_class(["col-md-1", "col-md-4", "col-md-1", "col-md-6"])
    labels = column(page, 1)
    expect(cells).to_have_text(["1", labels[0], "x", ""])
    assert {len(label.split()) for label in labels} == {3}
    assert 17 <= sum(map(len, labels)) / len(labels) <= 19


def test_labels_are_the_same_on_every_visit(page):
    labels = column(page, 1)
    open_live(page, page.url)
    page.click("#run")
    expect_ids(page, range(1, 1001))
    assert column(page, 1) == labels


def test_run_replaces_the_rows_and_ids_count_on(page):
    page.click("#run")
    expect_ids(page, range(1001, 2001))


def test_runlots_creates_ten_thousand(page):
    page.click("#runlots")
    expect_ids(page, range(1001, 11001))


def test_add_appends_and_leaves_the_rest(page):
    page.click("#add")
    expect_ids(page, range(1, 2001))
    changes = page.evaluate("changes()")
    assert changes["inserted"] == list(range(1001, 2001))
    assert (changes["removed"], changes["edits"]) == ([], 0)


def test_update_edits_every_tenth_label(page):
    labels = column(page, 1)
    labels[::10] = [f"{label} !!!" for label in labels[::10]]
    page.click("#update")
    expect(link(page, 1, 2)).to_have_text(labels[0])
    assert column(page, 1) == labels
    assert page.evaluate("changes()") == {**UNCHANGED, "edits": 100}


def test_swap_moves_two_nodes_and_creates_none(page):
    page.click("#swaprows")
    expect_ids(page, [1, 999, *range(3, 999), 2, 1000])
    assert page.evaluate("changes()") == {**UNCHANGED, "inserted": [2, 999], "removed": [2, 999]}


def test_label_selects_its_row(page):
    for row in (5, 7):
        link(page, row, 2).click()
        expect(page.locator("tr.danger td:first-child")).to_have_text([str(row)])
    assert page.evaluate("changes()") == {**UNCHANGED, "edits": 3}
    assert page.url.endswith("/table")


def test_x_removes_its_row(page):
    link(page, 4, 3).press("Enter")
    expect_ids(page, [1, 2, 3, *range(5, 1001)])
    assert page.evaluate("changes()") == {**UNCHANGED, "removed": [4]}


def test_clear_leaves_a_table_that_every_button_accepts(page):
    expect(page.locator(".empty")).to_be_hidden()
    page.click("#clear")
    expect_ids(page, [])
    expect(page.locator(".empty")).to_be_visible()
    for button in ("#swaprows", "#update", "#clear", "#add"):
        page.click(button)
    expect_ids(page, range(1001, 2001))
