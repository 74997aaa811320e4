"""What visitors can make the server hold or do is bounded, and ends when they go."""

import http.client
import re
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, Server, open_live, wait_until


@pytest.fixture
def server():
    with Server("TestSite", "--drain-time", "0") as server:
        yield server


def send(server, head, body=b""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    client.sendall(head.replace("\n", "\r\n").encode() + b"\r\nHost: h\r\n\r\n" + body)
    return client


def answer(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return response


def test_a_body_that_no_route_takes_is_not_waited_for(server):
    for target, status in [("/nowhere", 404), ("/rows", 405)]:
        with send(server, f"POST {target} HTTP/1.1\nContent-Length: 4000000") as client:
            assert answer(client).status == status


def test_bodies_together_have_a_limit_that_spares_small_ones(server):
    def post(size):
        with send(server, f"POST /faults/size HTTP/1.1\nContent-Length: {size}", bytes(size)) as c:
            return answer(c).status

    with send(server, "POST /faults/size HTTP/1.1\nContent-Length: 4190000", bytes(4_180_000)):
        wait_until(lambda: post(100_000) == 503)
        assert post(16_000) == 200
    wait_until(lambda: post(100_000) == 200)


def test_the_work_of_a_client_that_has_gone_is_cancelled(server):
    send(server, "GET /faults/wait HTTP/1.1").close()
    server.wait_for_log("The wait has ended.")
    with send(server, "GET /faults/stream/100000000 HTTP/1.1") as client:
        assert answer(client).read(10) == b"x" * 10
    server.wait_for_log("The stream has ended.")
    assert "error" not in server.log()


def test_a_stream_arrives_whole_or_visibly_cut(server):
    for version in ["1.0", "1.1"]:
        with send(server, f"GET /faults/stream/3 HTTP/{version}") as client:
            assert answer(client).read() == b"x" * (3 << 16)
    with send(server, "GET /faults/stream/1?fault=index HTTP/1.1") as client:
        response = answer(client)
        with pytest.raises(http.client.IncompleteRead):
            response.read()


def memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) >> 10


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="Memory is measured on Linux.")
@pytest.mark.long
def test_pages_that_nobody_claims_give_way_and_an_open_tab_works(page):
    with Server("Showcase", "--memory-limit", "48") as server:
        open_live(page, f"{server.url}/counter")
        peak = 0
        for _ in range(120):
            assert page.request.get(f"{server.url}/gallery").status == 200
            peak = max(peak, memory(server))
        assert peak <= 48
        page.click("#increment")
        expect(page.locator("#count")).to_have_text("1")
        page.close()


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="Memory is measured on Linux.")
def test_a_full_server_turns_new_visitors_away_until_a_tab_has_gone(page, context):
    with Server("TestSite", "--memory-limit", "64") as server:
        open_live(page, f"{server.url}/faults/neighbour")
        hog = context.new_page()
        open_live(hog, f"{server.url}/faults/neighbour")
        hog.click("#grow")
        wait_until(lambda: page.request.get(page.url).status == 503)
        page.click("#add")
        expect(page.locator("#add")).to_have_text("1 1")
        hog.close()
        wait_until(lambda: page.request.get(page.url).status == 200)
        page.close()
