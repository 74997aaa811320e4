"""State through restarts and crashes of the server, and what outlasts a page load."""

import os
import re
import resource
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from harness import PATIENCE, PRODUCTS, Server, open_live, wait_until, wait_until_live
from slow_link import SlowLink

pytestmark = pytest.mark.usefixtures("transport")


class Deployment:
    """An executable that comes back on the same port, with the same data."""

    def __init__(self, product: str, folder: Path) -> None:
        self.bank = folder / "bank"
        # A trap then ends the process, as it does on a platform where it cannot be contained.
        self._env = {"BANK": str(self.bank), "WEFT_CONTAINMENT": "off"}
        self._command = (product, "--data-dir", str(folder / "data"))
        self.server = Server(*self._command, env=self._env)
        self.url = self.server.url

    def await_exit(self) -> int:
        status = self.server.process.wait(PATIENCE)
        self.server.stop()
        return status

    def start(self) -> None:
        port = str(self.server.port)
        self.server = Server(*self._command, "--port", port, env=self._env)

    def restart(self, page: Page, how: signal.Signals | None) -> float:
        """Ends the server, unless it is crashing. Returns how long the page takes to be live."""
        if how:
            self.server.process.send_signal(how)
        self.await_exit()
        page.wait_for_selector("html[data-weft=disconnected]", state="attached")
        self.start()
        started = time.monotonic()
        wait_until_live(page)
        return time.monotonic() - started


def deploy(product: str, folder: Path, console: list[str]) -> Iterator[Deployment]:
    deployment = Deployment(product, folder)
    yield deployment
    deployment.server.stop()
    # The browser logs each request that finds the server gone.
    console[:] = [line for line in console if not re.search("WebSocket conn|ERR_.*CONNECT", line)]


@pytest.fixture
def app(tmp_path, console, context):
    yield from deploy("TestSite", tmp_path, console)


@pytest.fixture
def demos(tmp_path, console, context):
    yield from deploy("Showcase", tmp_path, console)


def store(page):
    """Waits until the page's state is in the store, without moving focus or scroll."""
    page.dispatch_event("#store", "click")
    expect(page.locator("#store")).to_have_text("Stored")


def test_the_page_comes_back_as_it_was(app, page, context, record_property):
    open_live(page, f"{app.url}/saving")
    page.evaluate("window.isSameDocument = true")
    page.fill("#unbound", "never sent")
    page.locator("#name").press_sequentially("half-ty")
    page.keyboard.press("ArrowLeft")
    scroll = page.evaluate("scrollY")
    assert scroll > 2000

    # Two traps in a row, since those of another tab must not count against this one.
    for count, how in enumerate([signal.SIGTERM, signal.SIGKILL, None, None], start=1):
        page.dispatch_event("#add", "click")
        expect(page.locator("#count")).to_have_text(f"{count}")
        if how != signal.SIGTERM:
            store(page)
        if not how:
            other = context.new_page()
            open_live(other, f"{app.url}/saving")
            other.click("#trap")
        seconds = app.restart(page, how)
        record_property(f"seconds until live, restart {count}", round(seconds, 2))
        if not how:
            wait_until_live(other)
            expect(other.locator("#restored")).to_have_text("unsure")
            other.close()

        # A crash may come before the end of the last handler is stored.
        sureness = "yes" if how == signal.SIGTERM else re.compile("yes|unsure")
        expect(page.locator("#restored")).to_have_text(sureness)
        expect(page.locator("#count")).to_have_text(f"{count}")
        expect(page.locator("#name")).to_be_focused()
        expect(page.locator("#name")).to_have_value("half-ty")
        expect(page.locator("#unbound")).to_have_value("never sent")
        place = page.evaluate("[scrollY, document.activeElement.selectionStart, isSameDocument]")
        assert place == [scroll, 6, True]


def test_sigterm_waits_for_a_handler_and_a_click_made_meanwhile_carries_over(app, page):
    open_live(page, f"{app.url}/saving")
    app.restart(page, signal.SIGTERM)
    page.click("#slow")
    page.click("#add")
    expect(page.locator("#count")).not_to_have_text("0")
    app.server.process.terminate()
    assert app.await_exit() == 0
    page.wait_for_selector("html[data-weft=disconnected]", state="attached")
    page.click("#add")
    app.start()
    expect(page.locator("#count")).to_have_text("102")


def test_sigterm_cuts_no_handler_short_though_more_keep_coming(app, page):
    open_live(page, f"{app.url}/saving")
    # The page says whether it was restored, and events carry over only to a page that is the same.
    app.restart(page, signal.SIGTERM)
    page.evaluate("""() => {
      window.clicks = 0;
      window.clicking = setInterval(() => {
        slow.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        clicks++;
      }, 200);
    }""")
    expect(page.locator("#count")).not_to_have_text("0")
    stopped = app.server
    app.restart(page, signal.SIGTERM)
    clicks = page.evaluate("clearInterval(clicking), clicks")
    expect(page.locator("#count")).to_have_text(f"{clicks * 100}")
    assert stopped.log() == ""


def test_sigterm_amid_a_backlog_of_events_loses_none(demos, page, console):
    with SlowLink(demos.server, round_trip=0) as link:
        open_live(page, f"{link.url}/table/plain")
        page.click("#run")
        label = page.locator("tr:first-child .col-md-4")
        expect(label).to_have_count(1)
        # Each of these renders 1,000 rows, so the later ones have to wait their turn.
        with page.expect_console_message():
            page.evaluate("""() => {
              const report = () => console.log("started");
              new MutationObserver(report).observe(tbody, { characterData: true, subtree: true });
              for (let click = 0; click < 8; click++) update.click();
            }""")
        demos.server.process.terminate()
        # The page misses the last frames, and has one more click to carry over.
        link.cut()
        page.evaluate("update.click()")
        demos.restart(page, None)
        expect(label).to_have_text(re.compile(r"^[a-z ]+( !!!){9}$"))
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line and "net::ERR" not in line]


def test_rapid_clicks_across_sigterms_give_exactly_the_count(demos, page, console):
    with SlowLink(demos.server, round_trip=0.1) as link:
        open_live(page, f"{link.url}/counter")
        page.evaluate("""() => {
          window.clicks = window.repeats = 0;
          window.notices = [];
          new MutationObserver(() => {
            const text = document.querySelector("#weft-notice")?.textContent;
            if (text && text !== "Reconnecting…") notices.push(text);
          }).observe(document.documentElement, { childList: true, subtree: true });
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (text) {
            if (/^\\[\\d+,/.test(text)) repeats++;
            send.call(this, text);
          };
          window.clicking = setInterval(() => { increment.click(); clicks++; repeats--; }, 10);
        }""")
        for turn in range(4):
            seen = page.text_content("#count")
            expect(page.locator("#count")).not_to_have_text(seen)
            # Every other time, the last frames are lost as well.
            if turn % 2:
                link.cut()
            demos.restart(page, signal.SIGTERM)
        clicks = page.evaluate("clearInterval(clicking), clicks")
        expect(page.locator("#count")).to_have_text(f"{clicks}")
        page.click("#decrement")
        expect(page.locator("#count")).to_have_text(f"{clicks - 1}")
        assert page.evaluate("notices") == []
        assert page.evaluate("repeats") > 1, "Some clicks were on the wire, and were sent again."
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line and "net::ERR" not in line]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits another process.")
def test_pages_work_while_files_cannot_grow_and_saving_catches_up(app, page):
    open_live(page, f"{app.url}/saving")
    store(page)
    pid = app.server.process.pid
    # The server's log is a file too, and this leaves room for it alone.
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    page.click("#add")
    app.server.wait_for_log("State is not being saved")
    page.click("#add")
    expect(page.locator("#count")).to_have_text("2")

    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    app.restart(page, signal.SIGTERM)
    expect(page.locator("#restored")).to_have_text("yes")
    expect(page.locator("#count")).to_have_text("2")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "none", disk]).returncode:
        pytest.skip("It needs the right to mount a file system.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("is_first_start", [True, False])
def test_saving_starts_once_a_full_disk_has_room(small_disk, page, console, is_first_start):
    if not is_first_start:
        Server("TestSite", "--data-dir", str(small_disk / "data")).stop()
    filler = small_disk / "filler"
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(2 << 20))
    for app in deploy("TestSite", small_disk, console):
        open_live(page, f"{app.url}/saving")
        page.click("#add")
        expect(page.locator("#count")).to_have_text("1")
        health = f"{app.url}/_weft/health"
        wait_until(lambda url=health: page.request.get(url).text() == "ok, but saving is failing\n")
        filler.unlink()
        wait_until(lambda url=health: page.request.get(url).text() == "ok\n")
        app.restart(page, signal.SIGKILL)
        expect(page.locator("#count")).to_have_text("1")
        expect(page.locator("#restored")).not_to_have_text("no")


@pytest.mark.parametrize("has_run_before", [False, True])
def test_pages_work_with_a_read_only_data_folder(page, tmp_path, has_run_before):
    data = tmp_path / "data"
    data.mkdir()
    flags = ("--port", "0", "--data-dir", str(data))
    if has_run_before:
        Server("TestSite", *flags).stop()
    before = {path: path.read_bytes() for path in data.iterdir()}
    for path in before:
        path.chmod(0o400)
    data.chmod(0o500)
    command = [str(PRODUCTS / "TestSite")]
    if os.geteuid() == 0:
        # Root may write anywhere, until it gives that right up.
        command[:0] = [shutil.which("setpriv"), "--bounding-set=-dac_override"]
    try:
        with Server(*command, *flags) as server:
            open_live(page, f"{server.url}/saving")
            page.click("#add")
            expect(page.locator("#count")).to_have_text("1")
            assert "State will not outlast this process" in server.log()
            page.click("#store")
            expect(page.locator("#weft-notice")).to_contain_text("Something went wrong")
            assert "a crash would lose the state" in server.log()
            page.close()
        assert {path: path.read_bytes() for path in data.iterdir()} == before
    finally:
        data.chmod(0o700)


def test_killed_mid_payment_there_is_one_charge_and_no_spinner(app, page):
    open_live(page, f"{app.url}/saving/pay")
    page.click("#pay")
    expect(page.locator("#pay")).to_have_attribute("data-weft-pending", "")
    deadline = time.monotonic() + PATIENCE
    while not (app.bank.exists() and app.bank.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.01)

    app.restart(page, signal.SIGKILL)
    expect(page.locator("#payment")).to_have_text("paid")
    expect(page.locator("[data-weft-pending]")).to_have_count(0)
    # The bank has been asked twice, with one key, and so charges once.
    first, second = app.bank.read_text().splitlines()
    assert first == second


def test_state_whose_restore_crashes_twice_is_discarded(app, page, console):
    open_live(page, f"{app.url}/saving/poison")
    page.click("#arm")
    expect(page.locator("#arm")).to_have_text("Stored")
    app.server.stop()
    for _ in range(2):
        app.start()
        assert app.await_exit() < 0
    app.start()
    expect(page.locator("#arm")).to_have_text("Safe")
    assert "discarded" in app.server.log()
    # A crash may cut short the request for this module, which the client then repeats.
    console[:] = [line for line in console if ".rebuild.js" not in line]


def test_storage_outlasts_page_loads(site, page, context):
    open_live(page, f"{site.url}/saving")
    page.click("#add")
    page.click("#visits")
    page.fill("#note", "warp")
    expect(page.locator("#noted")).to_have_text("warp")
    [cookie] = context.cookies()
    assert (cookie["name"], cookie["httpOnly"], cookie["sameSite"]) == ("weft-browser", True, "Lax")
    assert '<button id="visits"' in (html := context.request.get(page.url).text())
    assert ">1</button>" in html

    page.reload()
    expect(page.locator("#note")).to_have_value("warp")
    expect(page.locator("#count")).to_have_text("0")
    page.goto("data:text/html,elsewhere")
    open_live(page, f"{site.url}/saving")
    expect(page.locator("#note")).to_have_value("warp")

    # A tab that a page opens starts with a copy of its session storage, as a duplicate does.
    with context.expect_page() as opened:
        page.evaluate("open(location.href)")
    copy = opened.value
    expect(copy.locator("#noted")).to_have_text("warp")
    copy.fill("#note", "weft")
    copy.click("#visits")
    expect(page.locator("#visits")).to_have_text("2")
    page.reload()
    expect(page.locator("#noted")).to_have_text("warp")


def test_todos_are_kept_for_each_browser(demos, page, browser):
    open_live(page, f"{demos.url}/todos")
    page.fill(".new-todo", "spin")
    page.press(".new-todo", "Enter")
    titles = page.locator(".todo-list label")
    expect(titles).to_have_text(["spin"])
    demos.restart(page, signal.SIGTERM)
    expect(titles).to_have_text(["spin"])
    page.reload()
    expect(titles).to_have_text(["spin"])

    stranger = browser.new_context()
    assert "spin" not in stranger.request.get(page.url).text()
    stranger.close()


def test_edits_go_back_to_the_controls_with_their_labels(app, page):
    open_live(page, f"{app.url}/saving/consents")
    for label in ["More", "News"]:
        page.get_by_label(label).check()
    page.get_by_label("Name").press_sequentially("Ada")
    expect(page.locator("output")).to_have_text("false true [] [Ada] [0, 0]")

    app.server.process.terminate()
    app.await_exit()
    page.wait_for_selector("html[data-weft=disconnected]", state="attached")
    page.get_by_label("Shirt 1").check()
    page.get_by_label("Name").press("End")
    page.keyboard.type(" L")
    # As a translator would.
    page.get_by_text("Name").evaluate("label => { label.firstChild.nodeValue = 'Nom' }")
    app.start()
    wait_until_live(page)

    expect(page.locator("output")).to_have_text("false true [] [Ada L] [0, 1]")
    expect(page.get_by_label("Name")).to_be_focused()
