"""Typing, ticking and submitting, mostly over a link with a 300 ms round trip."""

import urllib.request

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from slow_link import SlowLink

WAITING = "[data-weft-waiting]"


@pytest.fixture(scope="module")
def link(site):
    with SlowLink(site) as link:
        yield link


@pytest.fixture
def visit(page, link):
    return lambda name: open_live(page, f"{link.url}/typing/{name}")


def round_trip(page):
    """Waits until the server has answered every event so far. The focus stays where it is."""
    tally = page.locator("#tally")
    before = tally.evaluate("(button) => { button.click(); return button.textContent }")
    expect(tally).not_to_have_text(before)


def caret(page):
    """The focused field's text, with a bar at the caret."""
    return page.evaluate("""() => {
      const { value, selectionStart } = document.activeElement;
      return `${value.slice(0, selectionStart)}|${value.slice(selectionStart)}`;
    }""")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def type_across(page, *texts):
    """Types each text, with Tab between them."""
    for index, text in enumerate(texts):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(text, delay=30)


def seen(page):
    round_trip(page)
    return page.locator("li").all_text_contents()


def edit_at_once(page, selector, *texts):
    """Makes several edits with no time between them, however busy the machine is."""
    page.locator(selector).evaluate(
        """(field, texts) => {
          for (const text of texts) {
            field.value = text;
            field.dispatchEvent(new Event("input", { bubbles: true }));
          }
        }""",
        list(texts),
    )


def test_fast_typing_loses_nothing_to_echoes(page, visit):
    visit("texts")
    page.fill("#name", "[]")
    press(page, "End", "ArrowLeft")
    page.keyboard.type("the quick brown fox jumps", delay=35)
    round_trip(page)
    assert caret(page) == "[the quick brown fox jumps|]"
    expect(page.locator("#name-echo")).to_have_text("[the quick brown fox jumps]")


def test_fast_typing_loses_nothing_to_reformatting(page, visit):
    visit("texts")
    page.focus("#card")
    page.keyboard.type("4111x22223333444", delay=60)
    round_trip(page)
    assert caret(page) == "4111 2222 3333 444|"


def test_the_caret_keeps_its_digit_when_the_server_regroups(page, visit):
    visit("texts")
    page.fill("#card", "12345678")
    expect(page.locator("#card")).to_have_value("1234 5678")
    press(page, "Home", "ArrowRight", "ArrowRight")
    for keys, shown in [
        (["9"], "129|3 4567 8"),
        (["x"], "129|3 4567 8"),
        (["0", "0"], "1290 0|345 678"),
        (["Backspace"], "1290 |3456 78"),
        (["Backspace"], "1290| 3456 78"),
        (["Backspace"], "129|3 4567 8"),
    ]:
        press(page, *keys)
        round_trip(page)
        assert caret(page) == shown


def test_a_reply_for_one_field_leaves_the_next_alone(page, visit):
    visit("texts")
    page.focus("#name")
    type_across(page, "ann", "first\nsecond", "12345", "draft")
    round_trip(page)
    assert caret(page) == "draft|"
    values = [page.input_value(field) for field in ["#name", "#note", "#card"]]
    assert values == ["ann", "FIRST\nSECOND", "1234 5"]


def test_a_field_that_listens_for_change_is_not_written_mid_word(page, visit):
    visit("texts")
    page.focus("#title")
    page.keyboard.type("one\n two")
    expect(page.locator("#title-echo")).to_have_text("ONE")
    assert caret(page).lower() == "one two|"
    press(page, "Tab")
    expect(page.locator("#title")).to_have_value("ONE TWO")


@pytest.mark.chromium_only
def test_composition_outlasts_a_patch(page, context, visit):
    visit("texts")
    page.focus("#note")
    input_method = context.new_cdp_session(page)
    for text in ["n", "ni"]:
        where = {"selectionStart": len(text), "selectionEnd": len(text)}
        input_method.send("Input.imeSetComposition", {"text": text, **where})
        expect(page.locator("#note-echo")).to_have_text(text.upper())
        assert caret(page) == f"{text}|"
    input_method.send("Input.insertText", {"text": "你a"})
    expect(page.locator("#note")).to_have_value("你A")


@pytest.mark.parametrize(
    ("start", "rest", "number"),
    [("10.", "5", "10.5"), ("-", "3", "-3"), ("1e", "2", "100"), ("1.0", "5", "1.05")],
)
def test_half_a_number_is_left_alone(page, visit, start, rest, number):
    visit("texts")
    page.focus("#amount")
    press(page, "ControlOrMeta+a")
    page.keyboard.type(start)
    round_trip(page)
    page.keyboard.type(rest)
    round_trip(page)
    assert page.text_content("#amount-echo") == number


def test_refused_text_goes_back(page, visit):
    visit("refusals")
    for field in ["#text", "textarea", "#free"]:
        page.fill(field, "mine")
    round_trip(page)
    values = [page.input_value(field) for field in ["#text", "textarea", "#free"]]
    assert values == ["fixed", "fixed", "mine"]


def test_refused_choices_go_back(page, visit):
    visit("refusals")
    page.click("#box")
    page.click("#sold-out")
    page.select_option("#one", "2")
    page.select_option("#many", ["0", "2"])
    round_trip(page)
    chosen = page.locator(":checked").evaluate_all("(all) => all.map((each) => each.value)")
    assert chosen == ["s", "1"]


def test_a_radio_group_has_one_value_and_a_box_keeps_its_own(page, visit):
    visit("refusals")
    # The second click is made while the answer to the first is on its way.
    ticked = page.evaluate("""async () => {
      const [m, l, output] = ["#m", "#l", "output"].map((each) => document.querySelector(each));
      m.click();
      setTimeout(() => l.click(), 100);
      const options = { subtree: true, characterData: true };
      await new Promise((resolve) => new MutationObserver(resolve).observe(output, options));
      return document.querySelector("[name=size]:checked").value;
    }""")
    assert ticked == "l"
    for state in ["l wrap", "l none"]:
        page.click("#gift")
        expect(page.locator("output")).to_have_text(state)
        assert page.is_checked("#gift") == (state == "l wrap")
        assert page.input_value("#gift") == "wrap"


def test_the_selection_survives_changing_options(page, visit):
    visit("menu")
    page.select_option("select", "b")
    for options in ["xcba", "byx", "abc"]:
        page.click("#next")
        expect(page.locator("option")).to_have_text(list(options))
        assert page.input_value("select") == "b"


@pytest.mark.chromium_only
def test_an_open_select_is_undisturbed_by_a_patch(page, visit):
    visit("menu")
    page.click("select")
    expect(page.locator("select:open")).to_have_count(1)
    press(page, "ArrowDown")
    round_trip(page)
    expect(page.locator("select:open")).to_have_count(1)
    press(page, "ArrowDown", "Enter")
    expect(page.locator("output")).to_have_text("c")


@pytest.mark.parametrize("is_adopted", [True, False])
def test_text_from_before_the_socket_reaches_the_server(page, link, is_adopted):
    page.add_init_script("""{
      const { send } = WebSocket.prototype;
      const hello = new Promise((resolve) => {
        WebSocket.prototype.send = function (message) { resolve([this, message]); };
      });
      window.connect = async (isAdopted) => {
        const [socket, message] = await hello;
        WebSocket.prototype.send = send;
        socket.send(isAdopted ? message : message.replace("true", "false"));
      };
    }""")
    page.goto(f"{link.url}/typing/texts")
    page.locator("#name").press_sequentially("typed")
    page.locator("#secret").evaluate("(field) => { field.value = 'filled with no event' }")
    page.evaluate("(isAdopted) => connect(isAdopted)", is_adopted)
    for field, text in [("#name", "typed"), ("#secret", "filled with no event")]:
        expect(page.locator(f"{field}-echo")).to_have_text(text)
        expect(page.locator(field)).to_have_value(text)
    expect(page.locator("#weft-notice")).to_have_count(0)


def test_what_the_browser_restores_agrees_with_the_server(page, link, visit):
    visit("texts")
    page.fill("#name", "Ann")
    expect(page.locator("#name-echo")).to_have_text("Ann")
    page.goto(f"{link.url}/typing/last-word")
    # Whether a browser restores fields after each of these is up to it.
    for come_back in [page.go_back, page.reload]:
        come_back()
        wait_until_live(page)
        round_trip(page)
        assert page.text_content("#name-echo") == page.input_value("#name")


def test_a_reset_leaves_fields_and_server_in_agreement(page, visit):
    visit("texts")
    page.fill("#secret", "hunter")
    page.fill("#name", "Ann")
    expect(page.locator("#name-echo")).to_have_text("Ann")
    page.fill("#name", "Annabel")
    page.click("#reset")
    expect(page.locator("#secret-echo")).to_have_text("")
    round_trip(page)
    assert page.input_value("#secret") == ""
    assert page.text_content("#name-echo") == page.input_value("#name")


def test_an_oversized_paste_stays_in_its_field_and_the_page_lives_on(page, visit):
    visit("texts")
    edit_at_once(page, "#name", "a", "x" * 1_100_000)
    expect(page.locator("#weft-notice")).to_have_text("That is too much text to send.")
    round_trip(page)
    assert page.text_content("#name-echo") == "a"
    assert page.locator("#name").evaluate("(field) => field.value.length") == 1_100_000
    edit_at_once(page, "#name", "short")
    expect(page.locator("#name-echo")).to_have_text("short")


@pytest.mark.parametrize("limit", [2_000, 1_200_000])
def test_the_client_goes_by_the_apps_limit_on_a_message(page, limit):
    with Server("TestSite", "--message-size", str(limit)) as server:
        open_live(page, f"{server.url}/typing/texts")
        # On a busy machine, laying out so much text takes longer than the test waits.
        page.locator("#name, #name-echo").evaluate_all(
            "(all) => all.forEach(({ style }) => (style.display = 'none'))"
        )
        edit_at_once(page, "#name", "x" * (limit - 100), "x" * limit)
        expect(page.locator("#weft-notice")).to_have_text("That is too much text to send.")
        round_trip(page)
        assert len(page.text_content("#name-echo")) == limit - 100
        page.close()


@pytest.mark.parametrize(("field", "sent"), [("#debounced", ["abc"]), ("#throttled", ["a", "abc"])])
def test_a_pace_thins_out_edits_and_sends_the_last(page, visit, field, sent):
    visit("paces")
    edit_at_once(page, field, "a", "ab", "abc")
    expect(page.locator("li")).to_have_text(sent)
    assert seen(page) == sent


def test_enter_sends_a_held_edit_first(page, visit):
    visit("paces")
    page.focus("#held")
    page.keyboard.type("abc\n")
    assert seen(page) == ["held abc", "submit abc"]


def test_a_held_edit_is_not_overwritten_and_goes_with_its_element(page, visit):
    visit("paces")
    timers = page.evaluate("""() => {
      const { setTimeout: set, clearTimeout: clear } = window;
      window.timers = new Set();
      window.setTimeout = (work, delay) => {
        const timer = set(work, delay);
        if (delay === 3600_000) timers.add(timer);
        return timer;
      };
      window.clearTimeout = (timer) => { timers.delete(timer); clear(timer); };
      document.querySelector("#hide").click();
      for (const field of document.querySelectorAll("#held, #passing")) {
        field.value = "mine";
        field.dispatchEvent(new Event("input"));
      }
      return timers.size;
    }""")
    assert timers == 2
    expect(page.locator("#passing")).to_have_count(0)
    assert page.input_value("#held") == "mine"
    assert page.evaluate("timers.size") == 1
    assert seen(page) == ["held mine"]
    assert page.evaluate("timers.size") == 0


def test_leaving_the_page_sends_a_held_edit(page, site):
    open_live(page, f"{site.url}/typing/paces")
    page.fill("#held", "goodbye")
    page.goto(f"{site.url}/rows")
    for _ in range(3000):
        with urllib.request.urlopen(f"{site.url}/typing/last-word") as response:
            if response.read() == b"goodbye":
                return
        page.wait_for_timeout(10)
    pytest.fail("the edit never came")


def test_a_double_click_submits_once(page, visit):
    visit("submits")
    page.dblclick("#send")
    assert seen(page) == ["order"]
    page.click("#send")
    page.click("#finish")
    expect(page.locator(WAITING)).to_have_count(0)
    assert seen(page) == ["order"]
    page.click("#send")
    assert seen(page) == ["order", "order"]


@pytest.mark.parametrize(("button", "marked"), [("#send", "order"), ("#slow", "slow")])
def test_an_element_waits_from_its_event_until_its_handler_ends(page, visit, button, marked):
    visit("submits")
    click = f"(button) => {{ button.click(); return document.querySelector('{WAITING}').id }}"
    assert page.locator(button).evaluate(click) == marked
    round_trip(page)
    expect(page.locator(WAITING)).to_have_id(marked)
    page.click("#finish")
    expect(page.locator(WAITING)).to_have_count(0)


def test_a_resetting_form_takes_quick_entries_whatever_its_fields_are_named(page, visit):
    visit("submits")
    page.focus("[name=id]")
    type_across(page, "a", "b", "c\nd\n")
    assert seen(page) == ["abc", "d"]
    page.click("#finish")
    expect(page.locator(WAITING)).to_have_count(0)


def test_keys_on_the_window_are_heard_while_their_element_is_there(page, visit):
    visit("shortcuts")
    press(page, "j", "x")
    page.focus("#inside")
    press(page, "j", "x")
    page.focus("input")
    press(page, "j", "Control+k", "Escape")
    expect(page.locator("#inside")).to_have_count(0)
    page.locator("input").blur()
    press(page, "j")
    assert seen(page) == ["next", "next", "local", "search"]
    assert page.input_value("input") == "j"
