"""The client before, during and after its socket."""

from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from relay import Relay, forget_session


def test_clicks_before_the_socket_opens_are_kept(page, site):
    relay = Relay(page, hold=True)
    page.goto(f"{site.url}/rows")
    expect(page.locator("html")).to_have_attribute("data-weft", "connecting")
    for _ in range(3):
        page.click("#r1")
    relay.wait_for_frames(1)
    relay.release()
    expect(page.locator("#r1")).to_have_text("r1=3")


def test_an_unchanged_page_keeps_clicks_across_a_new_epoch(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    forget_session(page)
    relay.hold()
    relay.cut()
    expect(page.locator("html")).to_have_attribute("data-weft", "disconnected")
    page.click("#r1")
    relay.wait_for_frames(2)
    relay.release()
    expect(page.locator("#r1")).to_have_text("r1=1")
    expect(page.locator("#weft-notice")).to_have_count(0)


def test_a_changed_page_keeps_fields_and_drops_clicks_with_a_notice(page):
    with Server("TestSite") as first:
        relay = Relay(page)
        open_live(page, f"{first.url}/fields")
        page.fill("input", "one")
        expect(page.locator("output")).to_have_text("ONE")
        forget_session(page)
        relay.hold()
        relay.cut()
        page.click("#tally")
        page.locator("input").press("End")
        page.keyboard.type(" two")
        page.evaluate("scrollTo(0, 500)")
        relay.wait_for_frames(3)
        relay.release()
        expect(page.locator("output")).to_have_text("ONE TWO")
        expect(page.locator("input")).to_be_focused()
        expect(page.locator("#tally")).to_have_text("tally=0")
        expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
        assert page.evaluate("scrollY") == 500


def test_a_stopped_server_shows_and_a_new_one_is_found(page, console):
    with Server("TestSite") as first:
        open_live(page, f"{first.url}/rows")
    expect(page.locator("html")).to_have_attribute("data-weft", "disconnected")
    with Server("TestSite", "--port", str(first.port)):
        wait_until_live(page)
        page.click("#r0")
        expect(page.locator("#r0")).to_have_text("r0=1")
        page.close()
    console[:] = [line for line in console if "WebSocket connection" not in line]


def test_frames_wait_in_order_while_a_module_loads(page, site):
    relay = Relay(page)
    requests = []
    page.route("**/client.*.language.js", lambda route: requests.append(route))
    open_live(page, f"{site.url}/rows")
    with page.expect_request("**/client.*.language.js"):
        relay.inject([2, 0, [10, "language"], [11, 0, "setLanguage", "ar", "rtl"]])
    relay.inject([3, 0, [0, 3, "later"], [11, 0, "setLanguage", "he", "rtl"]])
    page.click("#r1")
    relay.wait_for_frames(2)
    expect(page.locator("#rows > *")).to_have_text(["r0=0", "r1=0", "r2=0"])
    requests[0].continue_()
    expect(page.locator("#rows > *")).to_have_text(["later", "r1=1", "r2=0"])
    expect(page.locator("html")).to_have_attribute("lang", "he")


def test_a_frame_that_fails_causes_one_resync_and_never_a_loop(page, site, console):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    page.click("#r0")
    expect(page.locator("#r0")).to_have_text("r0=1")
    page.locator("#r0").evaluate("(old) => old.classList.add('old')")
    relay.inject([3, 1, [0, 999, "no such node"]])
    expect(page.locator(".old")).to_have_count(0)
    page.click("#r0")
    expect(page.locator("#r0")).to_have_text("r0=2")

    relay.inject([3, 1, [0, 999, "no such node"]])
    expect(page.locator("#weft-notice")).to_contain_text("Reload it")
    assert relay.up.count(["resync"]) == 1
    assert len(console) == 2
    console.clear()


def test_an_edit_made_offline_is_sent_once(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/notes")
    forget_session(page)
    relay.hold()
    relay.cut()
    expect(page.locator("html")).to_have_attribute("data-weft", "disconnected")
    page.check("input")
    relay.wait_for_frames(2)
    relay.release()
    wait_until_live(page)
    page.click("#tally")
    expect(page.locator("#tally")).to_have_text("tally=1")
    expect(page.locator("output")).to_have_text("hello")
    expect(page.locator("input")).to_be_checked()


def test_an_edit_never_moves_to_the_row_that_took_its_place(page, console):
    with Server("TestSite", "--greeting-text", "Ann Bo") as first:
        open_live(page, f"{first.url}/notes")
        page.locator("input").first.check()
        expect(page.locator("output")).to_have_text("Ann")
    expect(page.locator("html")).to_have_attribute("data-weft", "disconnected")
    with Server("TestSite", "--port", str(first.port), "--greeting-text", "Zed Ann"):
        expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
        page.click("#tally")
        expect(page.locator("#tally")).to_have_text("tally=1")
        expect(page.locator("output")).to_have_text("")
        expect(page.locator(":checked")).to_have_count(0)
        page.close()
    console[:] = [line for line in console if "WebSocket connection" not in line]
