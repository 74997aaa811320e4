"""Replacing the process on one machine, stopping it gently, and taking a socket from systemd."""

import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, PRODUCTS, Server, open_live, wait_until


def get(url):
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


@pytest.fixture
def link(tmp_path):
    """The path that a server is started by, and that a deploy points at another binary."""
    link = tmp_path / "site"
    link.symlink_to(PRODUCTS / "TestSite")
    return link


def point(link, target):
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def replace(server):
    before = get(f"{server.url}/faults/process")
    server.process.send_signal(signal.SIGUSR2)
    wait_until(lambda: get(f"{server.url}/faults/process") != before, server.log)


def test_replacements_fail_no_request_and_lose_no_click(link, page, console):
    failures, is_done = [], threading.Event()

    def ask(port, keeps_connection):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        while not is_done.wait(0.005):
            try:
                connection.request("POST", "/faults/size", b"abc")
                if (answer := connection.getresponse().read()) != b"3":
                    failures.append(answer)
            except (OSError, http.client.HTTPException) as error:
                failures.append(error)
            if not keeps_connection:
                connection.close()
        connection.close()

    with Server(str(link)) as server:
        open_live(page, f"{server.url}/faults/steady")
        page.evaluate("""() => {
          window.clicks = 0;
          window.clicking = setInterval(() => { add.click(); clicks++; }, 50);
        }""")
        clients = [threading.Thread(target=ask, args=(server.port, keeps)) for keeps in (0, 1)]
        for client in clients:
            client.start()
        try:
            for _ in range(3):
                replace(server)
                expect(page.locator("#add")).not_to_have_text(page.text_content("#add"))
        finally:
            is_done.set()
            for client in clients:
                client.join()
        clicks = page.evaluate("clearInterval(clicking), clicks")
        expect(page.locator("#add")).to_have_text(re.compile(f"^{clicks} "))
        assert failures == []
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line]


def test_only_a_binary_that_can_start_takes_over(link, tmp_path):
    cut_short = tmp_path / "cut"
    with (PRODUCTS / "TestSite").open("rb") as binary:
        cut_short.write_bytes(binary.read(100_000))
    cut_short.chmod(0o700)
    with Server(str(link)) as server:
        before = get(f"{server.url}/faults/process")
        for count, target in enumerate([tmp_path / "missing", cut_short, "/bin/true"], start=1):
            point(link, target)
            server.process.send_signal(signal.SIGUSR2)
            wait_until(lambda n=count: server.log().count("is not replaced") == n, server.log)
            assert get(f"{server.url}/faults/process") == before

        point(link, PRODUCTS / "Counter")
        replace(server)
        assert get(f"{server.url}/")[0] == 200
        assert server.process.poll() is None


def test_health_fails_for_a_while_before_the_stop_and_the_log_says_what_is_cut():
    with (
        Server("TestSite", "--stop-delay", "3", "--drain-time", "0.1") as server,
        socket.create_connection(("127.0.0.1", server.port)) as waiting,
    ):
        waiting.sendall(b"GET /faults/wait HTTP/1.1\r\nHost: h\r\n\r\n")
        server.process.terminate()
        wait_until(lambda: get(f"{server.url}/_weft/health") == (503, "stopping\n"))
        assert get(f"{server.url}/faults/neighbour")[0] == 200
        assert server.process.wait(PATIENCE) == 0
        assert 'requests="GET /faults/wait"' in server.log()


def test_a_socket_from_systemd_is_used(tmp_path):
    # This is what systemd does: the socket is descriptor 3, and two variables say so.
    activate = (
        "import os, sys; os.dup2(int(sys.argv[1]), 3);"
        "os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS='1');"
        "os.execv(sys.argv[2], sys.argv[2:])"
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [str(listener.fileno()), PRODUCTS / "TestSite", "--data-dir", tmp_path]
        with subprocess.Popen(
            [sys.executable, "-c", activate, *command], pass_fds=[listener.fileno()]
        ) as process:
            try:
                url = f"http://127.0.0.1:{listener.getsockname()[1]}/faults/process"
                before = get(url)
                os.kill(process.pid, signal.SIGUSR2)
                wait_until(lambda: get(url) != before)
                assert (before[0], get(url)[0]) == (200, 200)
            finally:
                process.terminate()
