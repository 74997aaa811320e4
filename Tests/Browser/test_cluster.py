"""Two Showcase nodes that share a Redis."""

import os
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cluster
from harness import PATIENCE, PRODUCTS, Server, open_live, wait_until_live
from slow_link import SlowLink

SECRET = "a secret that both of the nodes know"


@pytest.fixture
def redis(tmp_path):
    with cluster.redis(tmp_path) as server:
        yield server


@pytest.fixture
def nodes(redis):
    url = f"redis://127.0.0.1:{redis.port}/2"
    with ExitStack() as stack:
        yield [
            stack.enter_context(Server("Showcase", "--redis", url, env={"WEFT_SECRET": secret}))
            for secret in (SECRET, f" {SECRET}\n")
        ]


@pytest.fixture
def proxy(nodes, tmp_path):
    with cluster.round_robin(tmp_path, [node.port for node in nodes]) as nginx:
        yield f"http://127.0.0.1:{nginx.port}"


def say(tab, text):
    tab.fill("#message", text)
    tab.press("#message", "Enter")


def forget_failed_connections(console):
    console[:] = [line for line in console if "WebSocket connection" not in line]


def wait_until_a_value_is_saved(redis):
    """Until then, a tab's record has two fields: its owner and its header."""
    script = """
      for _, key in ipairs(redis.call('KEYS', '*:record:*')) do
        if redis.call('HLEN', key) > 2 then return 'saved' end
      end"""
    command = ["redis-cli", "-u", f"redis://127.0.0.1:{redis.port}/2", "EVAL", script, "0"]
    deadline = time.monotonic() + PATIENCE
    while b"saved" not in subprocess.check_output(command, timeout=PATIENCE):
        assert time.monotonic() < deadline


def open_on_each_node(context, proxy, path):
    """Returns tabs by the port of the node that nginx happened to give their socket."""
    tabs = {}
    for attempt in range(12):
        tab, answers = context.new_page(), []
        session = context.new_cdp_session(tab)
        session.on("Network.webSocketHandshakeResponseReceived", lambda a, to=answers: to.append(a))
        session.send("Network.enable")
        open_live(tab, proxy + path)
        # Its answer comes after the session's earlier events.
        session.send("Network.disable")
        port = int(answers[-1]["response"]["headers"]["X-Node"].rsplit(":")[-1])
        if tabs.setdefault(port, tab) is not tab:
            tab.close()
        if len(tabs) == 2:
            return tabs
        if attempt % 2:
            # One more request shifts the turns.
            context.request.get(f"{proxy}/logo.svg")
    raise AssertionError("Every socket went to one node.")


@pytest.mark.chromium_only
def test_tabs_talk_across_nodes_and_outlive_theirs(context, console, redis, nodes, proxy):
    counter = open_on_each_node(context, proxy, "/counter")[nodes[0].port]
    counter.click("#increment")
    wait_until_a_value_is_saved(redis)
    tabs = open_on_each_node(context, proxy, "/chat")
    ada, bo = (tabs[node.port] for node in nodes)
    visitor = context.new_page()
    open_live(visitor, f"{nodes[0].url}/chat")
    ada.fill("#name", "Ada")
    say(ada, "one")
    expect(bo.locator("#messages strong")).to_have_text(["Ada"])
    say(bo, "two")
    for tab in (ada, bo):
        expect(tab.locator("#messages p")).to_have_text(["one", "two"])
        expect(tab.locator("#online")).to_have_text("3")

    ada.evaluate("window.isSameDocument = true")
    ada.fill("#message", "half typed")
    with ada.expect_websocket(), counter.expect_websocket():
        nodes[0].process.kill()
    wait_until_live(ada)
    expect(ada.locator("#name")).to_have_value("Ada")
    expect(ada.locator("#message")).to_have_value("half typed")
    ada.press("#message", "Enter")
    for tab in (ada, bo):
        expect(tab.locator("#messages p")).to_have_text(["one", "two", "half typed"])
        # The visitor has no other node to go to, and is forgotten with this one.
        expect(tab.locator("#online")).to_have_text("2")
    assert ada.evaluate("window.isSameDocument")
    wait_until_live(counter)
    counter.click("#increment")
    expect(counter.locator("#count")).to_have_text("2")
    for tab in context.pages:
        tab.close()
    forget_failed_connections(console)


def test_clicks_through_cuts_that_lead_to_other_nodes_all_count(page, console, nodes):
    with SlowLink(nodes[0], round_trip=0.02) as link:
        open_live(page, f"{link.url}/counter")
        for index in range(10):
            page.evaluate("""async () => {
              for (let click = 0; click < 17; click++) {
                increment.click();
                await new Promise((resolve) => setTimeout(resolve, 3));
              }
            }""")
            link.port = nodes[1 - index % 2].port
            link.cut()
            page.evaluate("for (let click = 0; click < 3; click++) increment.click()")
            expect(page.locator("#count")).to_have_text(f"{index * 20 + 20}")
        expect(page.locator("#weft-notice")).to_have_count(0)
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line and "net::ERR" not in line]


def test_files_find_their_node(page, proxy):
    open_live(page, f"{proxy}/upload")
    content = bytes(range(250)) * 12_000
    page.set_input_files("#files", {"name": "film.mp4", "mimeType": "video/mp4", "buffer": content})
    expect(page.locator("#total")).to_have_text("1 file on the server, 3 MB")
    for _ in range(2):
        with page.expect_download() as download:
            page.get_by_label("Download film.mp4").click()
        assert Path(download.value.path()).read_bytes() == content
    page.close()


def test_pages_work_through_an_outage_and_recover(context, console, redis, nodes, tmp_path):
    ada, bo, counter = context.new_page(), context.new_page(), context.new_page()
    open_live(ada, f"{nodes[0].url}/chat")
    open_live(bo, f"{nodes[1].url}/chat")
    expect(ada.locator("#online")).to_have_text("2")
    # With the second node as a backup, the counter is sure to start at the first.
    with cluster.round_robin(tmp_path, [nodes[0].port], backup=nodes[1].port) as nginx:
        open_live(counter, f"http://127.0.0.1:{nginx.port}/counter")
        counter.click("#increment")
        expect(counter.locator("#count")).to_have_text("1")

        redis.kill()
        counter.click("#increment")
        expect(counter.locator("#count")).to_have_text("2")
        say(ada, "alone")
        expect(ada.locator("#messages p")).to_have_text(["alone"])
        late = context.new_page()
        open_live(late, f"{nodes[1].url}/chat")
        say(late, "late")
        expect(bo.locator("#messages p")).to_have_text(["late"])

        redis.start()
        for tab in (ada, bo):
            expect(tab.locator("#online")).to_have_text("3")
        say(ada, "together")
        expect(bo.locator("#messages p").last).to_have_text("together")
        for node in nodes:
            lines = node.log().splitlines()
            assert 0 < len(lines) < 10
            assert any("Cannot use Redis at 127.0.0.1" in line for line in lines)
        for tab in (ada, bo, late):
            tab.close()

        counter.click("#increment")
        expect(counter.locator("#count")).to_have_text("3")
        with counter.expect_websocket():
            nodes[0].stop()
        wait_until_live(counter)
        counter.click("#increment")
        expect(counter.locator("#count")).to_have_text("4")
        counter.close()
    forget_failed_connections(console)


@pytest.mark.parametrize(
    ("url", "secret", "message"),
    [
        ("redis://127.0.0.1:{port}", " ", "set WEFT_SECRET"),
        ("http://:hunter2@127.0.0.1:{port}", SECRET, "is not a Redis URL"),
    ],
)
def test_a_node_that_cannot_join_says_why(redis, url, secret, message):
    result = subprocess.run(
        [PRODUCTS / "Showcase", "--port", "0", "--redis", url.format(port=redis.port)],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env={**os.environ, "WEFT_SECRET": secret},
    )
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert message in line
    assert "hunter2" not in line
