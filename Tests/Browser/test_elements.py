"""Commands, dialogs, client actions, transitions, and the state that the browser owns."""

import pytest
from playwright.sync_api import expect

from harness import open_live, wait_until_live
from relay import forget_session
from slow_link import SlowLink

FINISH = "document.getAnimations().forEach((animation) => animation.finish())"


@pytest.fixture
def link(site):
    with SlowLink(site) as link:
        yield link


def test_commands_reach_their_elements(page, site):
    open_live(page, f"{site.url}/elements/commands")
    page.click("#edit")
    expect(page.locator("#field")).to_be_focused()
    page.click("#edit")
    expect(page.locator("#field")).to_have_count(0)
    page.click("#show")
    expect(page.locator("dialog:modal")).to_be_visible()
    page.click("#close")
    expect(page.locator("dialog")).to_be_hidden()
    page.click("#scroll")
    expect(page.locator("#far")).to_be_in_viewport()


def test_copying(page, context, site):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_live(page, f"{site.url}/elements/commands")
    page.click("#edit")
    holds = """async (text) => {
      while (await navigator.clipboard.readText() !== text) {
        await new Promise(requestAnimationFrame);
      }
      return true;
    }"""
    for button, text in [("#copy", "draft"), ("#copy-here", "50% off: now!")]:
        page.click(button)
        assert page.evaluate(holds, text)


def test_the_visitor_is_told_when_copying_is_refused(page, site):
    page.add_init_script("delete Navigator.prototype.clipboard")
    open_live(page, f"{site.url}/elements/commands")
    page.click("#copy-here")
    expect(page.locator("#weft-notice")).to_contain_text("did not allow copying")


def test_a_dialog_follows_its_binding_and_writes_back(page, site):
    open_live(page, f"{site.url}/elements/dialogs")
    for button, key in [("#save", "Enter"), ("#cancel", "Enter"), ("#add", "Escape")]:
        page.click("#open")
        expect(page.locator("dialog:modal")).to_be_visible()
        page.press(button, key)
        expect(page.locator("output")).to_have_text("false 0")
        expect(page.locator("dialog")).to_be_hidden()
        expect(page.locator("#open")).to_be_focused()


def test_a_stale_patch_does_not_reopen_a_dialog(page, link):
    open_live(page, f"{link.url}/elements/dialogs")
    page.click("#open")
    expect(page.locator("dialog:modal")).to_be_visible()
    page.evaluate(
        """() => {
          const dialog = document.querySelector("dialog");
          window.changes = 0;
          new MutationObserver((records) => { changes += records.length })
            .observe(dialog, { attributeFilter: ["open"] });
          document.querySelector("#add").click();
          dialog.close();
        }"""
    )
    expect(page.locator("output")).to_have_text("false 1")
    assert page.evaluate("changes") == 1
    page.click("#open")
    expect(page.locator("dialog:modal")).to_be_visible()


def test_patches_leave_a_dialog_details_and_a_popover_open(page, link):
    open_live(page, f"{link.url}/elements/dialogs")
    page.click("summary")
    page.locator("#tip").evaluate("(tip) => tip.showPopover()")
    page.click("#open")
    page.click("#add")
    page.click("#add")
    expect(page.locator("body > :last-child")).to_have_text("Added 2")
    for selector in ["dialog:modal", "details[open]", "#tip:popover-open"]:
        expect(page.locator(f"{selector}.step-2 > hr")).to_have_count(2)
    expect(page.locator("#add")).to_be_focused()


def test_client_actions_outlast_patches(page, link):
    open_live(page, f"{link.url}/elements/actions")
    page.click("#toggle")
    assert page.is_visible("#menu.lit")
    assert page.get_attribute("#toggle", "aria-expanded") == "true"
    page.click("#add")
    page.click("#add.used")
    expect(page.locator("#menu")).to_have_class("step-2 lit")
    assert page.is_visible("#menu")


def test_client_actions_work_offline_and_outlast_a_rebuild(page, link):
    open_live(page, f"{link.url}/elements/actions")
    page.evaluate(
        """() => {
          window.old = document.querySelector("#menu");
          new MutationObserver((_, observer) => {
            observer.disconnect();
            document.querySelector("#toggle").click();
            window.seen = [document.documentElement.dataset.weft !== "connected", old.hidden];
          }).observe(document.documentElement, { attributeFilter: ["data-weft"] });
        }"""
    )
    forget_session(page)
    link.cut()
    page.wait_for_function("() => !old.isConnected")
    wait_until_live(page)
    assert page.evaluate("seen") == [True, False]
    assert page.is_visible("#menu.lit")


def test_client_actions_honour_filters_and_flags(page, site):
    open_live(page, f"{site.url}/elements/actions")
    page.click("#toggle")
    page.press("#keys", "Shift+Escape")
    assert page.is_visible("#menu")
    page.press("#keys", "Escape")
    assert page.is_hidden("#menu")
    page.press("#keys", "m")
    assert page.is_hidden("#menu")
    page.press("#add", "m")
    assert page.is_visible("#menu")
    page.click("#stops")
    page.click("#add")
    expect(page.locator("output")).to_have_text("1 0")
    assert page.eval_on_selector_all(".used", "(all) => all.map((e) => e.id)") == ["add", "stops"]


def test_only_an_element_that_a_patch_adds_enters(page, site):
    open_live(page, f"{site.url}/elements/transitions")
    assert page.evaluate("document.getAnimations().length") == 0
    page.click("#to-abcd")
    expect(page.locator(".fade-enter")).to_have_id("d")
    assert page.locator("#d").evaluate("(row) => getComputedStyle(row).opacity < 0.5")
    page.evaluate(FINISH)
    expect(page.locator("li[class]")).to_have_count(0)


def test_a_leaving_element_keeps_its_place_and_delays_on_disappear(page, link):
    open_live(page, f"{link.url}/elements/transitions")
    # The client's limit on an exit must not end this one on a slow machine.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    page.click("#to-ac")
    expect(page.locator("#b.fade-exit.fade-hidden[inert]")).to_have_count(1)
    page.click("#to-adc")
    expect(page.locator("li")).to_have_text(["a", "b", "d", "c"])
    page.click("#to-cd")
    expect(page.locator("li")).to_have_text(["a", "b", "c", "d"])
    assert page.text_content("output") == ""
    page.locator("#b").evaluate("(row) => row.getAnimations()[0].finish()")
    expect(page.locator("output")).to_have_text("b")
    page.evaluate(FINISH)
    expect(page.locator("li")).to_have_text(["c", "d"])
    expect(page.locator("output")).to_have_text("ba")


@pytest.mark.parametrize(
    "reason",
    ["no CSS", pytest.param("reduced motion", marks=pytest.mark.chromium_only), "hidden tab"],
)
def test_an_element_that_is_not_animated_goes_at_once(page, site, reason):
    open_live(page, f"{site.url}/elements/transitions")
    page.evaluate("() => { window.setTimeout = () => 0 }")
    if reason == "reduced motion":
        page.emulate_media(reduced_motion="reduce")
    if reason == "hidden tab":
        page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }) }")
    order, gone = ("ab", "c") if reason == "no CSS" else ("ac", "b")
    page.click(f"#to-{order}")
    expect(page.locator("li")).to_have_text(list(order))
    expect(page.locator("output")).to_have_text(gone)


@pytest.mark.parametrize("has_move_before", [True, False])
@pytest.mark.parametrize("focused", ["a", "b"])
def test_a_reorder_keeps_focus_selection_scroll_and_playback(page, link, has_move_before, focused):
    if not has_move_before:
        page.add_init_script("delete Element.prototype.moveBefore")
    open_live(page, f"{link.url}/elements/reorder")
    page.evaluate(
        """async (id) => {
          const canvas = document.createElement("canvas");
          setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 30);
          const video = document.querySelector("#a video");
          video.muted = true;
          video.srcObject = canvas.captureStream();
          await video.play();
          for (const box of document.querySelectorAll("section div")) box.scrollTop = 40;
          const field = document.querySelector(`#${id} input`);
          field.focus();
          field.setSelectionRange(2, 6);
        }""",
        focused,
    )
    for key, order in [("ArrowDown", "bcda"), ("ArrowUp", "abcd")]:
        page.keyboard.press(key)
        expect(page.locator("section")).to_have_text(list(order))
        assert page.evaluate(
            """() => {
              const { parentNode, selectionStart, selectionEnd } = document.activeElement;
              const boxes = [...document.querySelectorAll("section div")];
              const tops = boxes.map((box) => box.scrollTop);
              return [parentNode.id, selectionStart, selectionEnd, tops];
            }"""
        ) == [focused, 2, 6, [40] * 4]
        time = page.locator("#a video").evaluate("(video) => video.currentTime")
        page.wait_for_function(
            "(time) => document.querySelector('#a video').currentTime > time", arg=time
        )
