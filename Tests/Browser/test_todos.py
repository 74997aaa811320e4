"""The Showcase's /todos, against the behaviour that TodoMVC specifies."""

import pytest
from playwright.sync_api import expect

from harness import open_live


@pytest.fixture(autouse=True)
def _open_todos(page, showcase):
    open_live(page, f"{showcase.url}/todos")


@pytest.fixture
def rows(page):
    """The rows of a list that starts with three todos."""
    add(page, "spin", "dye", "weave")
    expect_titles(page, "spin", "dye", "weave")
    return page.locator(".todo-list li")


def add(page, *titles):
    for title in titles:
        page.fill(".new-todo", title)
        page.press(".new-todo", "Enter")


def expect_titles(page, *titles):
    expect(page.locator(".todo-list label")).to_have_text(list(titles))


def edit(row):
    row.locator("label").dblclick()
    field = row.page.locator(".edit")
    expect(field).to_be_focused()
    return field


def show(page, name):
    page.locator(".filters").get_by_role("link", name=name).click()
    expect(page.locator(".filters .selected")).to_have_text([name])


def hold_events(page):
    """Stands in for a slow link. Returns the function that lets the events through."""
    page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      const held = [];
      WebSocket.prototype.send = function (message) { held.push([this, message]); };
      window.release = () => {
        WebSocket.prototype.send = send;
        for (const [socket, message] of held) socket.send(message);
      };
    }""")
    return lambda: page.evaluate("release()")


def test_starts_with_only_a_focused_field(page):
    expect(page.locator(".new-todo")).to_be_focused()
    expect(page.locator(".main, .footer, .toggle-all")).to_have_count(0)


def test_adding_appends_and_empties_the_field(page, rows):
    expect(page.locator(".new-todo")).to_have_value("")
    expect(page.locator(".new-todo")).to_be_focused()
    expect(page.locator(".footer")).to_be_visible()


def test_adding_trims_and_ignores_blanks(page):
    add(page, "", "   ", "  card the  wool ")
    expect_titles(page, "card the wool")
    assert page.text_content(".todo-list label") == "card the  wool"


def test_titles_are_text_and_may_repeat(page):
    title = '<b>"wool" & silk</b> 🧶'
    add(page, title, title)
    expect_titles(page, title, title)


def test_typing_ahead_of_the_server_loses_nothing(page):
    release = hold_events(page)
    page.focus(".new-todo")
    page.keyboard.type("spin\ndye\nwea")
    release()
    expect_titles(page, "spin", "dye")
    page.keyboard.type("ve\n")
    expect_titles(page, "spin", "dye", "weave")


def test_toggling_marks_the_row_and_counts(page, rows):
    count = page.locator(".todo-count")
    expect(count).to_have_text("3 items left")
    for index, left in enumerate(["2 items left", "1 item left", "0 items left"]):
        rows.nth(index).locator(".toggle").check()
        expect(rows.nth(index)).to_have_class("completed")
        expect(count).to_have_text(left)
        expect(count.locator("strong")).to_have_text(left[0])
    rows.first.locator(".toggle").uncheck()
    expect(page.locator("li.completed")).to_have_text(["dye", "weave"])


def test_toggle_all_sets_every_todo(page, rows):
    rows.first.locator(".toggle").check()
    page.check(".toggle-all")
    expect(page.locator("li.completed .toggle:checked")).to_have_count(3)
    page.uncheck(".toggle-all")
    expect(page.locator("li.completed, .toggle:checked")).to_have_count(0)


def test_toggle_all_follows_the_todos(page, rows):
    toggle_all = page.locator(".toggle-all")
    toggle_all.check()
    expect(page.locator("li.completed")).to_have_count(3)
    rows.first.locator(".toggle").uncheck()
    expect(toggle_all).not_to_be_checked()
    rows.first.locator(".toggle").check()
    expect(toggle_all).to_be_checked()
    add(page, "sew")
    expect(toggle_all).not_to_be_checked()


def test_destroy_removes_a_todo(page, rows):
    rows.nth(1).locator(".destroy").click()
    expect_titles(page, "spin", "weave")


def test_clear_completed_shows_only_when_it_applies(page, rows):
    clear = page.locator(".clear-completed")
    expect(clear).to_be_hidden()
    rows.nth(1).locator(".toggle").check()
    clear.click()
    expect_titles(page, "spin", "weave")
    expect(clear).to_be_hidden()

    page.check(".toggle-all")
    clear.click()
    expect(page.locator(".main, .footer")).to_have_count(0)
    add(page, "sew")
    expect(page.locator(".toggle-all")).not_to_be_checked()


def test_editing_replaces_the_controls_with_the_title(page, rows):
    field = edit(rows.nth(1))
    expect(field).to_have_value("dye")
    expect(rows.nth(1)).to_have_class("editing")
    expect(rows.nth(1).locator(".toggle, label, .destroy")).to_have_count(0)
    page.keyboard.type(" it blue\n")
    expect_titles(page, "spin", "dye it blue", "weave")


@pytest.mark.parametrize("key", ["Enter", "Tab"])
@pytest.mark.parametrize(
    ("text", "titles"),
    [("  rinse ", ["spin", "rinse", "weave"]), ("", ["spin", "weave"]), (" ", ["spin", "weave"])],
)
def test_enter_or_blur_saves_and_a_blank_deletes(page, rows, key, text, titles):
    field = edit(rows.nth(1))
    field.fill(text)
    field.press(key)
    expect(page.locator("li.editing")).to_have_count(0)
    assert page.locator(".todo-list label").all_text_contents() == titles


def test_escape_discards_an_edit(page, rows):
    field = edit(rows.nth(1))
    field.fill("rinse")
    field.press("Escape")
    expect_titles(page, "spin", "dye", "weave")
    expect(edit(rows.nth(1))).to_have_value("dye")


def test_a_blur_after_escape_saves_nothing(page, rows):
    edit(rows.nth(1))
    release = hold_events(page)
    page.keyboard.type(" it blue")
    page.keyboard.press("Escape")
    add(page, "sew")
    release()
    expect_titles(page, "spin", "dye", "weave", "sew")


def test_editing_another_todo_saves_the_first(page, rows):
    edit(rows.first).fill("twist")
    rows.last.locator("label").dblclick()
    expect_titles(page, "twist", "dye")
    expect(rows.last.locator(".edit")).to_be_focused()


def test_filters(page, rows):
    expect(page.locator(".filters a")).to_have_text(["All", "Active", "Completed"])
    expect(page.locator(".filters .selected")).to_have_text("All")
    rows.nth(1).locator(".toggle").check()

    show(page, "Active")
    expect_titles(page, "spin", "weave")
    rows.first.locator(".toggle").click()
    expect_titles(page, "weave")
    show(page, "Completed")
    expect_titles(page, "spin", "dye")
    expect(page.locator(".todo-count")).to_have_text("1 item left")
    show(page, "All")
    expect_titles(page, "spin", "dye", "weave")


def test_filters_are_urls_that_keep_the_list(page, rows, showcase):
    rows.nth(1).locator(".toggle").check()
    show(page, "Active")
    expect(page).to_have_url(f"{showcase.url}/todos/active")
    show(page, "Completed")
    expect(page).to_have_url(f"{showcase.url}/todos/completed")
    page.evaluate("history.back()")
    expect_titles(page, "spin", "weave")
    page.evaluate("history.back()")
    expect_titles(page, "spin", "dye", "weave")
    expect(page).to_have_url(f"{showcase.url}/todos")


def test_a_filter_works_on_a_cold_load(page, showcase):
    open_live(page, f"{showcase.url}/todos/completed")
    add(page, "spin")
    expect(page.locator(".filters .selected")).to_have_text("Completed")
    expect(page.locator(".todo-list li")).to_have_count(0)


def test_works_by_keyboard_alone(page, rows):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Space")
    expect(rows.first).to_have_class("completed")
    press("Tab", "Enter")
    expect(page.locator(".edit")).to_be_focused()
    page.keyboard.type(" yarn\n")
    expect_titles(page, "spin yarn", "dye", "weave")
    page.get_by_role("button", name="Delete dye").press("Enter")
    expect_titles(page, "spin yarn", "weave")
    page.get_by_role("link", name="Active").press("Enter")
    expect_titles(page, "weave")
