"""Pages on networks that let no WebSocket through. Other files run their tests over HTTP too."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cluster
from harness import Server, open_live, wait_until
from slow_link import SlowLink
from test_cluster import nodes, redis, wait_until_a_value_is_saved  # noqa: F401


@pytest.fixture(autouse=True)
def forgive_blocked_sockets(console):
    yield
    console[:] = [line for line in console if "WebSocket" not in line and "net::ERR" not in line]


@pytest.fixture
def server():
    with Server("Showcase", "--metrics") as server:
        yield server


def wait_for_tabs(page, server, websocket, http):
    def counts():
        lines = page.request.get(f"{server.url}/metrics").text().splitlines()
        return [int(line.split()[1]) for line in lines if line.startswith("weft_tabs{")]

    wait_until(lambda: counts() == [websocket, http], lambda: str(counts()))


@pytest.mark.parametrize("upgrades", ["refuse", "stall"])
def test_a_tab_falls_back_and_returns_to_a_socket(page, server, upgrades):
    with SlowLink(server, round_trip=0.02, upgrades=upgrades) as link:
        open_live(page, f"{link.url}/counter")
        page.click("#increment")
        expect(page.locator("#count")).to_have_text("1")
        wait_for_tabs(page, server, websocket=0, http=1)
        link.upgrades = "pass"
        wait_for_tabs(page, server, websocket=1, http=0)
        page.click("#increment")
        expect(page.locator("#count")).to_have_text("2")
        expect(page.locator("#weft-notice")).to_have_count(0)
        page.close()


@pytest.mark.parametrize("node_count", [1, 2])
def test_200_clicks_through_20_cuts_give_200(page, nodes, tmp_path, node_count):  # noqa: F811
    ports = [node.port for node in nodes[:node_count]]
    with (
        cluster.round_robin(tmp_path, ports, passes_sockets=False) as nginx,
        SlowLink(nginx, round_trip=0.02) as link,
    ):
        open_live(page, f"{link.url}/counter")
        for index in range(20):
            page.evaluate("for (let click = 0; click < 7; click++) increment.click()")
            page.wait_for_timeout(index % 5 * 8)
            # A short cut only has a request made again, and a long one ends the link.
            link.port = 1 if index % 2 else nginx.port
            link.cut()
            page.evaluate("for (let click = 0; click < 3; click++) increment.click()")
            if index % 2:
                page.wait_for_selector("html[data-weft=disconnected]", state="attached")
                link.port = nginx.port
            expect(page.locator("#count")).to_have_text(f"{index * 10 + 10}")
        page.click("#decrement")
        expect(page.locator("#count")).to_have_text("199")
        expect(page.locator("#weft-notice")).to_have_count(0)
        page.close()


def test_clicks_behind_a_request_to_a_crashed_node_are_kept(page, console, redis, nodes):  # noqa: F811
    with SlowLink(nodes[0], round_trip=0.02, upgrades="refuse") as link:
        open_live(page, f"{link.url}/counter")
        page.click("#increment")
        wait_until_a_value_is_saved(redis)
        # The other node now passes the requests on.
        link.port = nodes[1].port
        link.cut()
        page.wait_for_timeout(500)
        nodes[0].process.kill()
        with page.expect_request(lambda request: "send=" in request.url):
            page.click("#increment")
        page.evaluate("for (let click = 0; click < 10; click++) increment.click()")
        expect(page.locator("#count")).to_have_text("11")
        expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
        page.close()
    console[:] = [line for line in console if "status of" not in line]


def test_more_tabs_than_a_browser_has_connections(context, server):
    with SlowLink(server, round_trip=0, upgrades="refuse") as link:
        tabs = [context.new_page() for _ in range(9)]
        waiting = set()
        context.on("request", lambda request: "wait=" in request.url and waiting.add(request))
        context.on("requestfinished", waiting.discard)
        context.on("requestfailed", waiting.discard)
        for tab in tabs:
            open_live(tab, f"{link.url}/counter/shared")
        for count, tab in enumerate([tabs[0], tabs[4]], start=1):
            tab.click("#increment")
            for other in tabs:
                expect(other.locator("#count")).to_have_text(str(count))
        assert len(waiting) <= 3
        for tab in tabs:
            tab.goto("about:blank")
        wait_for_tabs(tabs[0], server, websocket=0, http=0)


def test_files_and_logs_under_a_prefix(page, tmp_path):
    content = os.urandom(1 << 20)
    logs = tmp_path / "logs"
    with (
        Server("Showcase", "--path-prefix", "/shop", "--record", str(logs)) as server,
        cluster.round_robin(tmp_path, [server.port], prefix="/shop", passes_sockets=False) as nginx,
    ):
        open_live(page, f"http://127.0.0.1:{nginx.port}/shop/upload")
        page.set_input_files(
            "#files", {"name": "a.mp4", "mimeType": "video/mp4", "buffer": content}
        )
        with page.expect_download() as download:
            page.get_by_label("Download a.mp4").click()
        assert Path(download.value.path()).read_bytes() == content
        page.close()
    [log] = logs.iterdir()
    assert '"uploaded"' in log.read_text()
