"""Hooks, content that scripts own, web components, and what the browser reports."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import Page, expect

from harness import open_live, wait_until_live
from relay import Relay, forget_session
from slow_link import SlowLink

SCRIPTS = Path(__file__).parent / "scripts"
MOUNTED = ["a mount 0", "b mount null"]


@pytest.fixture(autouse=True)
def scripts(context):
    def serve(route):
        route.fulfill(path=SCRIPTS / route.request.url.rsplit("/", 1)[1])

    context.route("**/scripts/*.js", serve)


def take_notes(page: Page, count: int) -> list[str]:
    """Waits until the probe hooks have made `count` notes, and returns and clears all."""
    page.wait_for_function("n => JSON.parse(sessionStorage.notes ?? '[]').length >= n", arg=count)
    return json.loads(page.evaluate("[sessionStorage.notes, sessionStorage.clear()][0]"))


def serve_code(page: Page, url: str, code: str) -> None:
    page.route(url, lambda route: route.fulfill(body=code, content_type="text/javascript"))


def dispatch(page: Page, event: str) -> None:
    page.evaluate("type => dispatchEvent(new Event(type))", event)


def open_hooks(page: Page, url: str) -> None:
    open_live(page, f"{url}/hooks")
    assert sorted(take_notes(page, 2)) == MOUNTED


def test_a_hook_gets_changed_props_and_messages_and_survives_a_move(page, site):
    open_hooks(page, site.url)
    for button in ("reverse", "reverse", "count", "send"):
        page.click(f"#{button}")
    assert take_notes(page, 3) == ["a update 1", "a receive one", "a receive two"]
    dispatch(page, "ping")
    expect(page.locator("output")).to_have_text("sent a b")


def test_messages_wait_for_a_module_that_is_loading(page, site):
    held = []
    page.route("**/probe.js", lambda route: held.append(route))
    with page.expect_request("**/probe.js"):
        page.goto(f"{site.url}/hooks", wait_until="commit")
    page.click("#count")
    page.click("#send")
    expect(page.locator("output")).to_have_text("sent")
    held[0].fallback()
    notes = [note for note in take_notes(page, 4) if note.startswith("a")]
    assert notes == ["a mount 1", "a receive one", "a receive two"]


def test_removing_the_element_tears_down_and_leaves_no_listener(page, site):
    with SlowLink(site) as link:
        open_hooks(page, link.url)
        page.click("#remove")
        assert take_notes(page, 1) == ["a teardown"]
        dispatch(page, "knock")
        assert take_notes(page, 1) == ["b knock"]


def test_leaving_by_a_link_tears_down_and_leaves_no_listener(page, site):
    open_hooks(page, site.url)
    page.evaluate("window.isSameDocument = true")
    page.click("a")
    expect(page.locator("#r1")).to_be_visible()
    assert page.evaluate("window.isSameDocument")
    dispatch(page, "knock")
    assert take_notes(page, 2) == ["a teardown", "b teardown"]
    page.go_back()
    assert sorted(take_notes(page, 2)) == MOUNTED


def test_leaving_the_document_tears_down(page, site):
    open_hooks(page, site.url)
    open_live(page, f"{site.url}/rows")
    assert take_notes(page, 2) == ["a teardown", "b teardown"]


def test_a_page_from_the_back_forward_cache_mounts_once_again(page, site):
    open_hooks(page, site.url)
    transition = "type => dispatchEvent(new PageTransitionEvent(type, {persisted: true}))"
    page.evaluate(transition, "pagehide")
    dispatch(page, "knock")
    assert take_notes(page, 2) == ["a teardown", "b teardown"]
    page.evaluate(transition, "pageshow")
    assert sorted(take_notes(page, 2)) == MOUNTED


def test_a_rebuild_tears_down_and_mounts_again(page, site):
    relay = Relay(page)
    open_hooks(page, site.url)
    forget_session(page)
    relay.cut()
    assert take_notes(page, 4) == ["a teardown", "b teardown", *MOUNTED]
    dispatch(page, "ping")
    expect(page.locator("output")).to_have_text("a b")


def test_a_hook_that_is_removed_while_it_mounts_is_torn_down(page, site):
    code = """export async function mount() {
      await new Promise((resolve) => { window.finish = resolve });
      return { update() { document.title += "!" }, teardown() { document.title += "gone" } };
    }"""
    serve_code(page, f"{site.url}/slow.js", code)
    open_live(page, f"{site.url}/hook?url=/slow.js")
    page.wait_for_function("() => !!window.finish")
    page.dblclick("button")
    expect(page.locator("button")).to_have_text("2")
    page.evaluate("document.title = ''; finish()")
    expect(page).to_have_title("gone")


THROWS = "() { throw new Error('broken') }"


@pytest.mark.parametrize(
    ("url", "code", "steps"),
    [
        ("/missing.js", "", ["mount"]),
        ("data:text/javascript,export function mount() {}", "", ["mount"]),
        ("/bad.js", "this is no JavaScript", ["mount"]),
        ("/bad.js", "export const other = 1", ["mount"]),
        ("/bad.js", f"export function mount{THROWS}", ["mount"]),
        (
            "/bad.js",
            f"export const mount = () => (console.warn('failed in nothing.'), "
            f"{{ update{THROWS}, async receive{THROWS}, teardown{THROWS} }})",
            ["nothing", "update", "receive", "teardown"],
        ),
    ],
)
def test_a_broken_hook_is_reported_and_the_page_lives_on(page, site, console, url, code, steps):
    serve_code(page, f"{site.url}/bad.js", code)
    relay = Relay(page)
    with page.expect_console_message(lambda message: "failed in" in message.text):
        open_live(page, f"{site.url}/hook?url={quote(url)}")
    for count in "123":
        page.click("button")
        expect(page.locator("button")).to_have_text(count)
    assert take_notes(page, 1) == ["sound mount null"]
    assert ["resync"] not in relay.up
    failures = [line.split("failed in ")[1] for line in console if "failed in" in line]
    assert [failure.split(".")[0] for failure in failures] == steps
    console.clear()


def test_what_scripts_do_to_owned_content_is_left_alone(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/owned")
    is_adopted = relay.up[0][4]
    assert is_adopted
    page.evaluate("document.querySelector('i').replaceWith('Replaced')")
    # A rewritten neighbour makes the client mend the children of their parent.
    page.evaluate("document.querySelector('div').firstChild.replaceWith('Translated')")
    page.dblclick("button")
    expect(page.locator("div").first).to_have_text("Before 2Mine ReplacedMine First 1After 2")
    expect(page.locator("x-early").first).to_have_attribute("data-count", "2")


@pytest.mark.parametrize("is_defined_first", [True, False])
def test_web_components_get_properties_and_send_events(page, site, is_defined_first):
    if is_defined_first:
        page.add_init_script(path=SCRIPTS / "lists.js")
    relay = Relay(page)
    open_live(page, f"{site.url}/components")
    if not is_defined_first:
        page.wait_for_function("() => document.querySelector('#light').listItems?.length === 2")
        page.add_script_tag(url="/scripts/lists.js")
    for name in ("shadow", "light"):
        expect(page.locator(f"#{name} button")).to_have_text(["a", "<b>"])
    page.click("#add")
    for name in ("shadow", "light", "added"):
        expect(page.locator(f"#{name} button")).to_have_text(["a", "<b>", "c"])
        page.locator(f"#{name} button").last.click()
    expect(page.locator("output")).to_have_text("shadow:c light:c added:c")
    assert ["resync"] not in relay.up


def test_the_browser_reports_what_views_read_and_again_after_a_reconnect(browser, site):
    with browser.new_context(
        locale="de-CH", timezone_id="Asia/Calcutta", viewport={"width": 800, "height": 600}
    ) as context:
        page = context.new_page()
        relay = Relay(page)
        open_live(page, f"{site.url}/facts")
        shown = page.locator("p, #box")
        expect(shown).to_have_text(["800x600", "light", "de_CH Asia/Calcutta", "400x30"])
        assert sum("facts" in message for message in relay.up) == 1
        page.emulate_media(color_scheme="dark")
        expect(page.locator("#scheme")).to_have_text("dark")

        # A report whose answer is lost is no reason for a notice.
        relay.hold()
        frames = len(relay.down)
        page.set_viewport_size({"width": 600, "height": 500})
        relay.wait_for_frames(frames + 1)
        forget_session(page)
        relay.cut()
        relay.wait_for_frames(len(relay.down) + 2)
        page.evaluate("document.querySelector('#region').id = 'old'")
        relay.release()
        expect(page.locator("#region")).to_have_text("de_CH Asia/Calcutta")
        expect(shown).to_have_text(["600x500", "dark", "de_CH Asia/Calcutta", "300x30"])
        expect(page.locator("#weft-notice")).to_have_count(0)


def test_sizes_are_thinned_out_and_the_last_is_sent(page, site):
    page.clock.install()
    relay = Relay(page)
    open_live(page, f"{site.url}/facts")
    expect(page.locator("#box")).to_have_text("640x30")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    sent = len(relay.up)
    page.evaluate(
        """async () => {
          const box = document.querySelector("#box");
          for (let width = 101; width <= 120; width++) {
            box.style.width = `${width}px`;
            await new Promise((resolve) => new ResizeObserver(resolve).observe(box));
          }
        }"""
    )
    page.clock.resume()
    expect(page.locator("#box")).to_have_text("120x30")
    assert [message[4] for message in relay.up[sent:]] == ["101 30", "120 30"]


def test_a_page_that_sets_its_region_loads_and_sends_nothing(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    relay = Relay(page)
    page.goto(f"{site.url}/facts/set")
    wait_until_live(page)
    expect(page.locator("#region")).to_have_text("fr_FR GMT")
    assert len([url for url in requests if url.endswith(".js")]) == 1
    assert (len(relay.up), len(relay.down)) == (1, 1)
