"""A trap or a stall costs one tab, and shared damage costs the process but no saved state."""

import os
import platform
import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until, wait_until_live

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"),
    reason="Traps are contained only on Linux on x86-64.",
)

SOURCE = Path(__file__).with_name("TestSite") / "FaultPages.swift"
TRAP_LINE = SOURCE.read_text().partition("// The line of the trap.")[0].count("\n") + 1


@pytest.fixture
def server(console):
    with Server("TestSite", "--loops", "1", "--drain-time", "1") as server:
        yield server
    console[:] = [line for line in console if not re.search("WebSocket conn|status of 500", line)]


class Neighbour:
    """A tab that clicks 20 times a second, and counts its sockets."""

    def __init__(self, context, server, path="neighbour"):
        self.page = context.new_page()
        self.sockets = []
        self.page.on("websocket", lambda socket: self.sockets.append(socket))
        open_live(self.page, f"{server.url}/faults/{path}")
        self.page.evaluate("""() => {
          window.clicks = 0;
          window.clicking = setInterval(() => { add.click(); clicks++; }, 50);
        }""")

    def expect_answer(self):
        button = self.page.locator("#add")
        expect(button).not_to_have_text(button.text_content())

    def stop(self):
        return self.page.evaluate("clearInterval(clicking), clicks")

    def expect_no_loss(self):
        clicks = self.stop()
        expect(self.page.locator("#add")).to_have_text(f"{clicks} {clicks}")
        assert len(self.sockets) == 1


def open_with_saved_count(page, server):
    open_live(page, f"{server.url}/faults")
    page.click("#add")
    expect(page.locator("#add")).to_have_text("1")


def expect_to_come_back(page):
    expect(page.locator("#weft-notice")).to_contain_text("Something went wrong")
    expect(page.locator("#add")).to_have_text("0")
    page.click("#add")
    expect(page.locator("#count")).to_have_text("2")


def traps(server):
    return re.findall(r"(?m)^error: Trap: (.*)$", server.log())


def process(page, server):
    return page.request.get(f"{server.url}/faults/process").text()


def test_each_kind_of_trap_costs_only_its_tab(server, page, context):
    neighbour = Neighbour(context, server)
    before = process(page, server)
    index = rf"Index out of range at .*/FaultPages\.swift:{TRAP_LINE} "
    place = r".* at .*/FaultPages\.swift:\d+ \(The click handler of Faults\)"
    kinds = {
        "index": index + r"\(The click handler of Faults\)",
        "nothing": "Unexpectedly found nil" + place,
        "overflow": "(?i)arithmetic overflow" + place,
        "fatal": "The test asked for it" + place,
        "forcedTry": "'try!' expression" + place,
        "recursion": "Stack overflow" + place,
        "shared": index + r"\(The click handler of Faults\)",
        "body": index + r"\(Rendering Faults, after a click event\)",
        "async": index + r"\(The click handler of Faults\)",
        "offload": index + r"\(The click handler of Faults\)",
        "task": index + r"\(A task that was started with `Task`\)",
        "deepTask": r"Stack overflow at .*\(A task that was started with `Task`\)",
    }
    for count, (kind, report) in enumerate(kinds.items(), start=1):
        open_with_saved_count(page, server)
        page.click(f"#{kind}")
        expect_to_come_back(page)
        wait_until(lambda count=count: len(traps(server)) == count, server.log)
        assert re.fullmatch(report, traps(server)[-1])
    for path in ["loader", "body", "guard", "route/index", "route/recursion"]:
        response = page.request.get(f"{server.url}/faults/{path}")
        assert (response.status, "<html" in response.text()) == (500, True)
    # The update that trapped has changed nothing.
    assert process(page, server) == before
    assert before.endswith("[0, 0]")
    neighbour.expect_no_loss()


def test_tasks_go_on_after_more_traps_in_them_than_there_are_cores(server, page):
    before = process(page, server)
    for _ in range(os.cpu_count() + 2):
        assert page.request.get(f"{server.url}/faults/in-task/index").status == 500
    assert page.request.get(f"{server.url}/faults/in-task/none").text() == "0"
    assert process(page, server) == before


def test_a_page_that_keeps_trapping_gets_the_error_page(server, page, context):
    neighbour = Neighbour(context, server)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"{server.url}/faults/task")
    expect(page).to_have_title(re.compile("500"))
    expect(page.locator("body")).not_to_contain_text("Doomed")
    page.evaluate("dispatchEvent(new Event('online'))")
    neighbour.expect_answer()
    wait_until(lambda: len(traps(server)) >= 3)
    assert (len(sockets), len(traps(server)), page.url) == (3, 3, f"{server.url}/faults/task")
    neighbour.expect_no_loss()


def test_a_handler_that_blocks_holds_up_nobody_and_loses_nothing(server, page, context):
    neighbour = Neighbour(context, server)
    open_with_saved_count(page, server)
    page.click("#block")
    page.click("#add")
    expect(page.locator("#add")).to_have_text("102")
    assert "The click handler of Faults blocked its event loop, and is still" in server.log(True)
    neighbour.expect_no_loss()


def test_a_handler_that_spins_holds_up_neither_tabs_nor_health_nor_a_stop(server, page, context):
    neighbour = Neighbour(context, server)
    open_with_saved_count(page, server)
    page.click("#spin")
    wait_until(lambda: "is still running" in server.log(True))
    neighbour.expect_answer()
    assert page.request.get(f"{server.url}/_weft/health").text() == "ok\n"
    neighbour.expect_no_loss()
    server.process.send_signal(signal.SIGTERM)
    wait_until(lambda: server.process.poll() == 0, server.log)
    assert "are cut short: The click handler of Faults (1)" in server.log()


@pytest.mark.parametrize("kind", ["actor", "lock", "mutex", "detached"])
def test_a_trap_that_leaves_something_locked_has_the_process_replaced(server, page, context, kind):
    neighbour = Neighbour(context, server, "steady")
    before = process(page, server)
    open_with_saved_count(page, server)
    page.click(f"#{kind}")
    if kind == "mutex":
        # It shows only once someone else wants it.
        expect_to_come_back(page)
        other = context.new_page()
        open_live(other, f"{server.url}/faults/neighbour")
        other.click("#use")
    wait_until(lambda: process(page, server) != before, server.log)
    wait_until_live(page)
    if kind == "mutex":
        assert "Something went wrong" not in other.locator("html").text_content()
    elif kind != "detached":
        expect_to_come_back(page)
        assert traps(server)[0].endswith("(The click handler of Faults)")

    neighbour.expect_answer()
    clicks = neighbour.stop()
    neighbour.page.click("#use")
    expect(neighbour.page.locator("#add")).to_have_text(re.compile(f"^{clicks + 1000} "))
    assert len(traps(server)) == 1
    assert server.process.poll() is None


def test_repairs_are_spaced_out(server, page):
    for count in range(1, 5):
        before = process(page, server)
        assert page.request.get(f"{server.url}/faults/route/lock").status == 500
        if count < 4:
            wait_until(lambda before=before: process(page, server) != before, server.log)
    wait_until(lambda: server.log().count("is replaced") == 4, server.log)
    pauses = re.findall(r'afterMilliseconds="([\d.]+)"', server.log())
    assert [float(pause) > 0 for pause in pauses] == [False, False, False, True]
