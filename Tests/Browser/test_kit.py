"""The shell, menus, selection and other controls of the gallery, by keyboard on a slow link."""

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_for_script, wait_until_live
from slow_link import SlowLink
from test_accessibility import findings


@pytest.fixture
def gallery(page, showcase):
    with SlowLink(showcase) as link:
        open_live(page, f"{link.url}/gallery")
        yield page
        page.close()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def selected(grid):
    """Read without waiting, so the server cannot have answered."""
    return grid.locator("[aria-selected=true]").all_text_contents()


def test_menus_open_and_move_at_once(gallery):
    status = gallery.locator("#menu-status")
    gallery.get_by_role("button", name="Pattern").focus()
    press(gallery, "Enter")
    assert focused(gallery) == "Duplicate"
    press(gallery, "ArrowUp", "s", "ArrowRight", "End")
    assert focused(gallery) == "The loom"
    assert findings(gallery) == []
    press(gallery, "ArrowLeft", "Enter", "Enter")
    assert focused(gallery) == "Pattern"
    expect(status).to_have_text("Sent to the dye house.")
    press(gallery, "Control+d")
    expect(status).to_have_text("Duplicated.")

    press(gallery, "ArrowDown", "ArrowDown", "ArrowDown", "Space", "ArrowUp")
    expect(gallery.get_by_role("menuitemcheckbox")).to_be_checked()
    press(gallery, "Enter")
    gallery.get_by_role("button", name="Undo").focus()
    assert findings(gallery) == []
    press(gallery, "Enter")
    expect(status).to_have_text("Taken back.")

    gallery.locator("[data-weft-menu]", has_text="This card").focus()
    press(gallery, "Shift+F10", "Enter")
    expect(status).to_have_text("Pinned.")
    assert focused(gallery) == "This card has a context menu."


def test_tooltips_popovers_and_dialogs(gallery):
    gallery.get_by_role("button", name="Pattern").focus()
    press(gallery, "Tab")
    expect(gallery.get_by_role("tooltip")).to_have_text("Who drew this pattern")
    press(gallery, "Enter")
    expect(gallery.get_by_role("dialog")).to_contain_text("Herringbone")
    button = gallery.get_by_role("button", name="About").bounding_box()
    popover = gallery.get_by_role("dialog").bounding_box()
    assert popover["x"] < button["x"] + button["width"] / 2 < popover["x"] + popover["width"]
    press(gallery, "Escape", "Tab", "Enter")
    expect(gallery.get_by_role("button", name="Cancel")).to_be_focused()
    press(gallery, "Shift+Tab", "Enter")
    expect(gallery.locator("#menu-status")).to_have_text("Thrown away.")
    press(gallery, "Tab", "Enter")
    expect(gallery.get_by_role("button", name="Agree")).to_be_focused()
    press(gallery, "Escape", "Escape", "Escape")
    gallery.get_by_role("button", name="Agree").press("Enter")
    expect(gallery.get_by_role("dialog")).to_have_count(0)


def test_a_selection_shows_at_once_and_ends_as_the_servers(gallery):
    table = gallery.get_by_label("Bolts", exact=True)
    table.get_by_role("button", name="Metres").focus()
    press(gallery, "Tab", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowUp")
    assert selected(table) == ["Damask12 m", "Poplin65 m"]
    expect(gallery.locator("#metres")).to_have_text("77 m selected")
    press(gallery, "Control+ArrowDown", "Space", "Control+Home", "Space")
    expect(gallery.locator("#metres")).to_have_text("145 m selected")
    assert len(selected(table)) == 4
    press(gallery, "Escape")
    assert selected(table) == []

    tree = gallery.get_by_role("treegrid", name="Weaves")
    tree.get_by_role("row").first.focus()
    press(gallery, "ArrowDown", "ArrowRight")
    expect(tree.get_by_text("Serge")).to_be_visible()
    press(gallery, "ArrowRight", "ArrowDown")
    assert selected(tree) == ["Serge"]
    press(gallery, "ArrowLeft", "ArrowLeft", "Tab", "Enter")
    assert gallery.get_by_text("Each thread of the weft").is_visible()
    expect(tree.get_by_text("Serge")).to_have_count(0)


def test_a_lazy_list_selects_to_its_end_and_scrolls_to_any_row(gallery):
    samples = gallery.get_by_role("grid", name="Samples")
    samples.get_by_text("Sample 2", exact=True).click()
    press(gallery, "Shift+End")
    expect(gallery.locator("#samples")).to_have_text("9999 selected")
    assert focused(gallery) == "Sample 10000"
    press(gallery, "Tab", "Enter")
    expect(samples.get_by_text("Sample 7500")).to_be_in_viewport()
    expect(samples.get_by_text("Drawer 8")).to_be_in_viewport()


def test_rows_move_and_go(gallery):
    steps = gallery.get_by_role("list", name="Steps").get_by_role("listitem")
    steps.first.get_by_role("button", name="Move").focus()
    press(gallery, "ArrowDown", "ArrowDown")
    expect(steps.nth(2)).to_have_text("Wind the warp")
    press(gallery, "Shift+Tab", "Enter")
    expect(steps).to_have_text(["Thread the heddles", "Sley the reed", "Tie on"])
    # By its second click, the next row has come under the pointer.
    steps.first.get_by_role("button", name="Delete").click()
    expect(steps).to_have_count(2)
    gallery.mouse.down(click_count=2)
    gallery.mouse.up(click_count=2)
    steps.first.get_by_role("button", name="Move").press("ArrowDown")
    expect(steps).to_have_text(["Tie on", "Sley the reed"])


def test_the_shell_and_its_tabs(gallery):
    gallery.get_by_role("tab", name="Summary").focus()
    press(gallery, "ArrowLeft", "ArrowLeft")
    assert gallery.get_by_label("Remark", exact=True).is_visible()
    press(gallery, "Tab", "Tab", "a")
    expect(gallery.get_by_label("Remark", exact=True)).to_have_value("a")

    # The exhibit is narrow, so its sidebar is a drawer.
    shelves = gallery.get_by_role("grid", name="Shelves")
    gallery.get_by_role("button", name="Sidebar").focus()
    press(gallery, "Enter")
    shelves.get_by_role("row", name="Yarns").focus()
    press(gallery, "ArrowDown", "Escape")
    expect(shelves).to_be_hidden()
    press(gallery, "Tab", "m")
    expect(gallery.get_by_role("grid", name="Items").get_by_role("row")).to_have_text(["Madder"])
    press(gallery, "Tab", "ArrowRight", "Enter")
    expect(gallery.get_by_role("region", name="Inspector")).to_contain_text("Dyes")
    assert findings(gallery) == []


def test_fields_keys_and_focus(gallery):
    town = gallery.get_by_role("combobox", name="Town")
    town.press_sequentially("le")
    expect(gallery.get_by_role("listbox", name="Suggestions").get_by_role("option")).to_have_count(
        2
    )
    press(gallery, "ArrowUp")
    assert findings(gallery) == []
    press(gallery, "Enter")
    expect(town).to_have_attribute("value", "Leicester")
    press(gallery, "Tab", "Tab", "ArrowUp", "ArrowUp", "Tab", "Space")
    expect(gallery.get_by_role("spinbutton", name="4 bolts")).to_be_visible()
    expect(gallery.get_by_label("Rush order")).to_have_attribute("checked", "")
    press(gallery, "Tab", "Tab", "Enter")
    expect(gallery.get_by_label("Price", exact=True)).to_be_focused()
    expect(gallery.locator("#focus")).to_have_text("The focus is in the price.")

    shuttle = gallery.get_by_role("button", name="Shuttle")
    shuttle.focus()
    press(gallery, "Enter", "ArrowLeft", "Tab", "Enter")
    expect(shuttle).to_have_css("translate", "80px")
    expect(gallery.get_by_text("Tap it")).to_have_css("opacity", "1")
    expect(gallery.locator("#focus")).to_have_text("")


def test_a_phone_has_a_drawer_before_any_script(browser, showcase):
    size = {"width": 375, "height": 800}
    with browser.new_context(viewport=size, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{showcase.url}/gallery")
        expect(page.get_by_role("row", name="Dyes")).to_be_hidden()
        page.get_by_role("button", name="Show sidebar").click()
        expect(page.get_by_role("row", name="Dyes")).to_be_visible()


def test_an_open_menu_a_tab_and_a_selection_outlast_a_restart(page, tmp_path):
    with Server("Showcase", "--data-dir", str(tmp_path)) as first:
        open_live(page, f"{first.url}/gallery")
        page.get_by_role("tab", name="History").click()
        page.get_by_label("Bolts", exact=True).get_by_text("Tweed").click()
        expect(page.locator("#metres")).to_have_text("40 m selected")
        page.get_by_role("button", name="Pattern").click()
        page.evaluate("window.old = document.querySelector('#metres')")
    with Server("Showcase", "--data-dir", str(tmp_path), "--port", str(first.port)):
        wait_for_script(page, "!window.old.isConnected")
        wait_until_live(page)
        page.get_by_role("menuitem", name="Duplicate").click()
        expect(page.locator("#menu-status")).to_have_text("Duplicated.")
        expect(page.get_by_role("tab", name="History")).to_have_attribute("aria-selected", "true")
        assert selected(page.get_by_label("Bolts", exact=True)) == ["Tweed40 m"]
        page.close()


def test_an_empty_table_has_room_for_its_overlay(page, site):
    page.goto(f"{site.url}/lists/empty")
    header = page.get_by_role("columnheader").bounding_box()
    table = page.locator(".weft-table").bounding_box()
    label = page.locator(".weft-unavailable-label").bounding_box()
    assert header["y"] + header["height"] < label["y"]
    assert label["y"] + label["height"] < table["y"] + table["height"]


def test_a_narrow_row_keeps_its_text_clear_of_its_buttons(page, site):
    open_live(page, f"{site.url}/lists/narrow")
    text = page.get_by_text("A row with").bounding_box()
    row = page.get_by_role("listitem").bounding_box()
    for name in ("Delete", "Move"):
        button = page.get_by_role("button", name=name).bounding_box()
        assert text["x"] + text["width"] <= button["x"] <= row["x"] + 200 - button["width"]


def test_a_submit_shows_the_tab_of_an_invalid_field(page, site):
    open_live(page, f"{site.url}/lists/tabs")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Name")).to_be_focused()
    expect(page.get_by_role("alert")).to_be_visible()
