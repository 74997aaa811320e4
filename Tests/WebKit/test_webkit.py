"""Todos, typing, forms, navigation, reconnects and the gallery in WebKit, which Selenium drives."""

import glob
import signal

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service

from harness import Server, wait_until
from live_line import LINE_ERRORS
from slow_link import SlowLink


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.wait_until_live()

    def wait_until_live(self):
        self.expect("document.documentElement.dataset.weft", "connected")

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def expect(self, script, value):
        wait_until(lambda: self.run(script) == value, lambda: f"{script} is {self.run(script)!r}")

    def expect_texts(self, selector, *texts):
        script = f"[...document.querySelectorAll({selector!r})].map((each) => each.textContent)"
        self.expect(script, list(texts))

    def find(self, selector):
        self.expect(f"!!document.querySelector({selector!r})", True)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_until_still(self):
        self.expect(
            "document.getAnimations().some((each) => each.effect.getTiming().iterations == 1)",
            False,
        )

    def keys(self, *pressed):
        ActionChains(self.driver).send_keys(*pressed).perform()

    def press(self, name):
        self.driver.find_element(By.XPATH, f"//button[normalize-space()='{name}']").click()


@pytest.fixture(scope="session")
def driver():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options, Service("/usr/bin/WebKitWebDriver")) as driver:
        yield driver


@pytest.fixture
def tab(driver):
    yield Tab(driver)
    try:
        driver.delete_all_cookies()
        driver.get("about:blank")
    except WebDriverException:
        driver.switch_to.alert.accept()


@pytest.fixture(scope="session")
def showcase():
    with Server("Showcase") as server:
        yield server


@pytest.fixture(scope="session")
def site():
    with Server("TestSite") as server:
        yield server


def test_todos_are_added_ticked_edited_and_filtered(tab, showcase):
    tab.open(f"{showcase.url}/todos")
    tab.find(".new-todo").send_keys("spin", Keys.ENTER, "dye", Keys.ENTER)
    tab.expect_texts(".todo-list label", "spin", "dye")
    tab.find(".todo-list .toggle").click()
    tab.expect_texts(".completed label", "spin")
    ActionChains(tab.driver).double_click(tab.find("li:last-child label")).perform()
    tab.find(".edit").send_keys("d", Keys.ENTER)
    tab.expect_texts(".todo-list label", "spin", "dyed")
    tab.driver.find_element(By.LINK_TEXT, "Active").click()
    tab.expect_texts(".todo-list label", "dyed")


def test_typing_on_a_slow_link_loses_nothing_and_keeps_the_caret(tab, site):
    with SlowLink(site) as link:
        tab.open(f"{link.url}/typing/texts")
        tab.find("#name").send_keys("quick fox", Keys.HOME, "The ")
        tab.expect_texts("#name-echo", "The quick fox")
        assert tab.run("document.activeElement.selectionStart") == 4
        tab.find("#card").send_keys("12345678")
        tab.expect("document.activeElement.value", "1234 5678")
        assert tab.run("document.activeElement.selectionStart") == 9


def test_a_form_shows_its_errors_and_acts_only_on_what_it_shows(tab, site):
    tab.open(f"{site.url}/safety/amount")
    tab.find("input").send_keys(Keys.BACKSPACE, "150", Keys.ENTER)
    tab.expect_texts(".weft-message", "The maximum is 100.")
    tab.find("input").send_keys(Keys.BACKSPACE, Keys.ENTER)
    tab.expect_texts("output", "[15]")


def test_a_bound_form_is_checked_reset_and_submitted(tab, site):
    tab.open(f"{site.url}/safety/owner")
    tab.find("#name").send_keys(*[Keys.BACKSPACE] * 3)
    tab.press("Save")
    tab.expect("document.activeElement.getAttribute('aria-invalid')", "true")
    tab.press("Reset")
    tab.expect("document.querySelector('#name').value", "Ada")
    tab.press("Save")
    tab.expect_texts("output", "Ada")


def test_links_fragments_and_back_stay_in_the_document(tab, site):
    tab.open(f"{site.url}/nav/long/a")
    tab.run("(window.isSame = true, scrollTo(0, 700))")
    tab.find("#to-b-end").click()
    tab.expect("[document.title, document.querySelector(':target')?.id]", ["Page b", "end"])
    tab.driver.back()
    tab.expect("[document.title, scrollY, window.isSame]", ["Page a", 700, True])


def test_a_sheet_shows_a_portal_and_a_notice_and_closes_by_a_click_outside(tab, site):
    tab.open(f"{site.url}/safety/sheet")
    tab.press("Open")
    tab.find("dialog:modal :popover-open button").click()
    tab.expect_texts("output", "undo")
    tab.press("Fail")
    tab.find("#weft-notice").click()
    outside = ActionChains(tab.driver)
    outside.w3c_actions.pointer_action.move_to_location(5, 5).click()
    outside.perform()
    tab.expect_texts("dialog")


@pytest.mark.parametrize("upgrades", ["pass", "refuse"])
def test_clicks_through_cuts_all_count(tab, showcase, upgrades):
    with SlowLink(showcase, round_trip=0.02, upgrades=upgrades) as link:
        tab.open(f"{link.url}/counter")
        for index in range(5):
            tab.run("[1, 2, 3].forEach(() => increment.click())")
            link.cut()
            tab.run("increment.click()")
            tab.expect_texts("#count", str(index * 4 + 4))


def test_a_restart_keeps_state_and_half_typed_text(tab, tmp_path):
    flags = ("TestSite", "--data-dir", str(tmp_path))
    with Server(*flags) as server:
        tab.open(f"{server.url}/typing/texts")
        tab.find("#name").send_keys("Ada")
        tab.expect_texts("#name-echo", "Ada")
        server.process.send_signal(signal.SIGTERM)
    tab.expect("document.documentElement.dataset.weft", "disconnected")
    with Server(*flags, "--port", str(server.port)):
        tab.wait_until_live()
        tab.driver.switch_to.active_element.send_keys("m")
        tab.expect_texts("#name-echo", "Adam")


def test_an_upload_arrives(tab, site, tmp_path):
    (tmp_path / "a.txt").write_text("wool")
    tab.open(f"{site.url}/transfers")
    tab.find("#files").send_keys(str(tmp_path / "a.txt"))
    tab.expect_texts(".upload", "a.txt: done")


def test_menus_tabs_rows_and_suggestions(tab, showcase):
    tab.open(f"{showcase.url}/gallery")
    tab.find("[aria-haspopup=menu]").send_keys(Keys.ENTER)
    tab.keys(Keys.DOWN, Keys.RIGHT, Keys.DOWN, Keys.ENTER)
    tab.expect_texts("#menu-status", "Sent to the loom.")
    tab.find("[role=tab]").send_keys(Keys.END)
    tab.expect_texts("[role=tabpanel]:not([hidden])", "Ordered, warped and woven.")
    tab.find("[aria-label=Bolts] .weft-item").send_keys(Keys.DOWN)
    tab.expect_texts("#metres", "12 m selected")
    tab.find("[role=combobox]").send_keys("ly")
    tab.expect_texts("[role=listbox]:popover-open [role=option]", "Lyon")
    tab.keys(Keys.DOWN, Keys.ENTER)
    tab.expect("document.querySelector('[role=combobox]').defaultValue", "Lyon")
    tab.find("[role=spinbutton]").send_keys(Keys.UP)
    tab.expect("document.querySelector('[role=spinbutton]').ariaValueNow", "3")


def test_popovers_toasts_context_menus_and_dialogs(tab, showcase):
    tab.open(f"{showcase.url}/gallery")
    tab.press("About")
    tab.expect("document.querySelector('dialog[open]')?.offsetWidth > 100", True)
    tab.keys(Keys.ESCAPE)
    tab.expect_texts("dialog[open]")

    tab.press("Pattern")
    tab.press("Move to the archive")
    tab.find(".weft-toast button").click()
    tab.expect_texts("#menu-status", "Taken back.")

    card = tab.driver.find_element(By.XPATH, "//*[text()='This card has a context menu.']")
    tab.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", card)
    ActionChains(tab.driver).context_click(card).perform()
    tab.press("Pin")
    tab.expect_texts("#menu-status", "Pinned.")

    tab.press("Throw away")
    tab.find("dialog:modal .weft-destructive").click()
    tab.expect_texts("#menu-status", "Thrown away.")


def test_the_drawer_moving_rows_outlines_and_focus(tab, showcase):
    tab.open(f"{showcase.url}/gallery")
    tab.find("[aria-label='Show sidebar']").click()
    tab.expect("document.querySelector('[aria-label=Shelves]').checkVisibility()", True)
    tab.wait_until_still()
    tab.find("[aria-label=Shelves] [role=row]:last-child").click()
    tab.expect_texts("[aria-label=Items] [role=row]", "Heddle hook", "Shuttle")
    tab.expect("document.querySelector('[aria-label=Shelves]').checkVisibility()", False)

    tab.find("[aria-label=Steps] [aria-label^=Move]").send_keys(Keys.DOWN)
    first = "document.querySelector('[aria-label=Steps] [role=listitem]').textContent"
    tab.expect(first, "Thread the heddles")
    tab.wait_until_still()
    tab.find("[aria-label=Steps] [aria-label=Delete]").click()
    tab.expect(first, "Wind the warp")

    tab.find("[aria-label=Weaves] [role=row]").send_keys(Keys.RIGHT)
    tab.expect("document.querySelector('[aria-label=Weaves]').textContent.includes('Rib')", True)

    tab.find("[aria-label=Samples] .weft-item").click()
    ActionChains(tab.driver).key_down(Keys.SHIFT).send_keys(Keys.END).key_up(Keys.SHIFT).perform()
    tab.expect_texts("#samples", "10000 selected")


def test_a_live_line_follows_its_values(tab, showcase):
    tab.open(f"{showcase.url}/dashboard")
    path = "document.querySelector('#visitors .weft-chart-outline').getAttribute('d')"
    tab.expect(f"{path} == {tab.run(path)!r}", False)
    assert max(tab.run(LINE_ERRORS)) < 3
