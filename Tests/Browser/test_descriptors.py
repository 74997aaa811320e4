"""An app that may open only a few files."""

import contextlib
import http.client
import resource
import sys
import time
from pathlib import Path

import pytest

from harness import PATIENCE, PRODUCTS, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")


@pytest.fixture
def server(tmp_path):
    launcher = tmp_path / "launch"
    launcher.write_text(
        f'#!/bin/sh\nulimit -Sn 100\nulimit -Hn 256\nexec "{PRODUCTS / "Counter"}" "$@"\n'
    )
    launcher.chmod(0o700)
    with Server(str(launcher), "--loops", "1") as server:
        yield server
    assert server.process.returncode == 0


@pytest.fixture
def connect(server):
    with contextlib.ExitStack() as stack:

        def connect():
            client = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
            stack.callback(client.close)
            client.connect()
            return client

        yield connect


def status(client):
    client.request("GET", "/missing")
    with client.getresponse() as response:
        response.read()
        return response.status


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_limit_is_raised_and_a_quarter_is_kept_in_reserve(server, connect):
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (256, 256)
    clients = [connect() for _ in range(192)]
    assert status(connect()) == 503
    assert {status(client) for client in clients} == {404}
    assert "Raise the limit on open files" in server.log()


def test_with_no_descriptor_left_it_rests_and_then_recovers(server, connect):
    early = connect()
    assert status(early) == 404
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, 256))
    waiting = [connect() for _ in range(20)]
    wait_until(lambda: "Clients have to wait" in server.log())
    assert status(early) == 404

    def is_asleep():
        """A thread that spins is always runnable."""
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            threads = Path(f"/proc/{server.process.pid}/task").glob("*/status")
            return all("State:\tS" in thread.read_text() for thread in threads)

    wait_until(is_asleep)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (256, 256))
    assert {status(client) for client in waiting} == {404}
    assert server.log().count("Clients have to wait") == 1
