"""Resuming a session after its socket drops, and the client's side of restarts."""

import os
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from relay import Relay, forget_session
from slow_link import SlowLink

pytestmark = pytest.mark.usefixtures("transport")

# Stands in for the network: nothing connects, and `tries` lists when each request was made.
UNPLUG = """() => {
  const real = { fetch, WebSocket };
  window.plugIn = () => Object.assign(window, real);
  window.tries = [];
  window.fetch = async (url) => {
    if (!`${url}`.includes("/poll/")) tries.push(Date.now());
    throw new TypeError();
  };
  window.WebSocket = class {
    constructor() { tries.push(Date.now()); queueMicrotask(() => this.onclose?.({ code: 1006 })); }
    close() {}
  };
}"""


@pytest.fixture(autouse=True)
def forgive_cut_connections(console):
    yield
    # Firefox names only the socket's address.
    signs = ("WebSocket", "net::ERR", "/_weft/socket")
    console[:] = [line for line in console if not any(sign in line for sign in signs)]


def wait_until_offline(page):
    page.wait_for_selector("html[data-weft=disconnected]", state="attached")


def hellos(relay):
    return [message for message in relay.up if message[0] == "hello"]


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def test_200_clicks_through_20_cuts_give_200(page, showcase):
    with SlowLink(showcase, round_trip=0.02) as link:
        open_live(page, f"{link.url}/counter")
        for index in range(20):
            # Some are cut on their way up, some as they are answered, and some are made offline.
            page.evaluate(
                """async (pause) => {
                  for (let click = 0; click < 7; click++) {
                    increment.click();
                    await new Promise((resolve) => setTimeout(resolve, pause));
                  }
                }""",
                index % 5,
            )
            link.cut()
            page.evaluate("for (let click = 0; click < 3; click++) increment.click()")
            expect(page.locator("#count")).to_have_text(f"{index * 10 + 10}")
        page.click("#decrement")
        expect(page.locator("#count")).to_have_text("199")
        expect(page.locator("#weft-notice")).to_have_count(0)
        page.close()


def test_a_form_is_untouched_by_a_reconnect_and_outlasts_a_restore(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/resume/address")
    page.locator("select").first.select_option("Peru")
    page.locator("select").last.select_option("Cusco")
    page.check("[value=fast]")
    page.locator(".line").last.fill("Calle")
    expect(page.locator("output")).to_have_text("|Calle|Peru|Cusco|fast")
    page.evaluate("window.old = document.activeElement; scrollTo(0, 500)")

    def expect_place(text):
        expect(page.locator("output")).to_have_text(f"|{text}|Peru|Cusco|fast")
        expect(page.locator(".line").last).to_be_focused()
        expect(page.locator("select").last).to_have_value("Cusco")
        assert page.evaluate("[scrollY, document.activeElement.selectionStart]") == [500, len(text)]

    relay.hold()
    relay.cut()
    page.keyboard.type(" 7")
    relay.release()
    expect_place("Calle 7")
    assert page.evaluate("old.isConnected")

    # The worst restore: nothing that was typed had been saved.
    forget_session(page)
    relay.cut()
    page.wait_for_function("() => !old.isConnected")
    expect_place("Calle 7")
    expect(page.locator("#weft-notice")).to_have_count(0)


def test_a_restore_takes_unsent_clicks_only_on_the_same_page_and_never_sent_ones(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    forget_session(page)

    def click_offline(row):
        relay.hold()
        relay.cut()
        wait_until_offline(page)
        page.click(row)
        relay.release()
        wait_until_live(page)

    relay.hold()
    page.click("#r0")
    relay.wait_for_frames(2)
    click_offline("#r1")
    expect(page.locator("#rows > *")).to_have_text(["r0=0", "r1=1", "r2=0"])
    assert hellos(relay)[1][-4:] == [1, 1, 1, 1]
    page.get_by_text("may not have been saved").click()

    click_offline("#r2")
    expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
    page.click("#r0")
    expect(page.locator("#rows > *")).to_have_text(["r0=1", "r1=0", "r2=0"])


def test_a_client_that_is_too_far_behind_is_rebuilt_once_with_every_click(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    relay.hold()
    page.evaluate("for (let click = 0; click < 300; click++) r0.click()")
    relay.wait_for_frames(301)
    relay.hold()
    relay.cut()
    page.click("#r0")
    relay.release()
    expect(page.locator("#r0")).to_have_text("r0=301")
    assert relay.up.count(["resync"]) == 1
    expect(page.locator("#weft-notice")).to_have_count(0)


def test_pushes_that_race_a_resync_cause_no_other(page, showcase, console):
    relay = Relay(page)
    open_live(page, f"{showcase.url}/clock")
    relay.hold()
    relay.wait_for_frames(len(relay.down) + 1)
    relay.inject([2, 0, [0, 9999, "no such node"]])
    relay.wait_for_frames(len(relay.down) + 2)
    relay.release()
    time = page.locator("#time")
    expect(time).not_to_have_text(time.inner_text())
    assert (relay.up.count(["resync"]), len(console)) == (1, 1)
    console.clear()


def test_a_guarded_action_is_refused_visibly(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/resume/till")
    relay.hold()
    page.click("#raise")
    page.click("#pay")
    relay.release()
    expect(page.locator("#weft-notice")).to_contain_text("This changed")

    relay.hold()
    relay.cut()
    wait_until_offline(page)
    page.click("#pay")
    expect(page.locator("#weft-notice")).to_contain_text("you were offline")
    relay.release()
    wait_until_live(page)
    page.click("#pay")
    expect(page.locator("output")).to_have_text("[11]")


def test_retries_are_jittered_and_the_network_or_the_tab_coming_back_cuts_them_short(page, site):
    page.clock.install()
    with SlowLink(site, round_trip=0) as link:
        open_live(page, f"{link.url}/rows")
        stop_time(page)
        page.evaluate(UNPLUG)
        link.cut()
        wait_until_offline(page)
        page.clock.run_for(1900)
        assert page.locator("#weft-notice").count() == 0
        page.clock.run_for(400_000)
        expect(page.locator("#weft-notice")).to_have_text("Reconnecting…")

        tries = page.evaluate("tries")
        waits = [(start - tries[0], end - start) for start, end in pairwise(tries)]
        early = [wait for start, wait in waits if 4000 < start < 200_000]
        assert all(1000 <= wait <= 2000 for wait in early)
        assert len(set(early)) > 4
        assert 5000 <= waits[-1][1] <= 10_000

        # Count in the same task. Later the fallback's module arrives, and makes a try of its own.
        count = page.evaluate("""async () => {
          document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
          for (let turn = 0; turn < 10; turn++) await null;
          return tries.length;
        }""")
        assert count == len(tries) + 1
        page.evaluate("plugIn(); dispatchEvent(new Event('online'))")
        wait_until_live(page)
        assert page.locator("#weft-notice").count() == 0
        page.close()


def test_a_live_page_needs_no_timer_and_a_silent_socket_is_replaced(page, site, transport):
    page.clock.install()
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    stop_time(page)
    page.evaluate("for (let click = 0; click < 100; click++) r0.click()")
    expect(page.locator("#r0")).to_have_text("r0=100")
    # A poll that is not answered within 30 s counts as lost.
    page.clock.run_for(3_600_000 if transport == "socket" else 25_000)
    assert len(hellos(relay)) == 1

    relay.hold()
    page.evaluate("r0.click()")
    relay.wait_for_frames(102)
    relay.hold()
    page.clock.run_for(10_500)
    relay.wait_for_frames(104)
    relay.release()
    expect(page.locator("#r0")).to_have_text("r0=101")
    assert len(hellos(relay)) == 2


@pytest.mark.parametrize("change", ["hello[1] = 0", "hello[6] = 'client.old.js'"])
def test_an_old_page_reloads_once_and_keeps_its_tab(page, site, change):
    page.add_init_script(f"""
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (message) {{
        const hello = JSON.parse(message);
        sessionStorage.tabs = `${{sessionStorage.tabs ?? ""}} ${{hello[7]}}`;
        {change};
        send.call(this, JSON.stringify(hello));
      }};""")
    page.goto(f"{site.url}/rows", wait_until="commit")
    expect(page.locator("#weft-notice")).to_contain_text("Reload it")
    first, second = page.evaluate("sessionStorage.tabs").split()
    assert first == second


def test_each_document_has_its_own_id_and_names_the_one_before(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    page.reload()
    wait_until_live(page)
    (first, before_first), (second, before_second) = (hello[7:9] for hello in hellos(relay))
    assert (before_first, before_second) == ("", first)
    assert second not in ("", first)


def test_an_upload_resumes_and_one_that_a_restart_lost_says_so(page, tmp_path, console):
    content = os.urandom(1 << 19)
    file = {"name": "a.bin", "mimeType": "application/octet-stream", "buffer": content}
    with Server("TestSite", env={"TMPDIR": str(tmp_path)}) as server:
        with SlowLink(server, round_trip=0.1) as link:
            open_live(page, f"{link.url}/transfers")
            page.set_input_files("#files", file)
            page.wait_for_selector(".upload:not([data-progress='0.0'])")
            link.cut()
            expect(page.locator(".upload")).to_have_text("a.bin: done")
            expect(page.locator("#paths")).not_to_be_empty()
            with open(page.inner_text("#paths"), "rb") as stored:
                assert stored.read() == content

        open_live(page, f"{server.url}/transfers")
        page.route("**/_weft/transfer/*offset=65536", lambda _: None)
        page.set_input_files("#files", file)
        page.wait_for_selector(".upload:not([data-progress='0.0'])")
    with Server("TestSite", "--port", str(server.port)):
        expect(page.locator("#weft-notice")).to_contain_text("upload of a.bin was lost")
        page.close()
    console[:] = [line for line in console if "/_weft/transfer/" not in line]


def test_a_link_that_dies_during_a_resync_is_noticed(page, site):
    page.clock.install()
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    stop_time(page)
    relay.hold()
    # The first frame shows a gap, and the second comes when the client has asked for the page.
    for number in (5, 6):
        relay.inject([number, 0])
    relay.wait_for_frames(2)
    relay.hold()
    page.clock.run_for(10_500)
    relay.wait_for_frames(3)
    assert len(hellos(relay)) == 2
