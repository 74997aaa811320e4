"""The manual's settings for nginx and systemd, and what containers do to a process."""

import configparser
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cluster
from harness import PATIENCE, PRODUCTS, Server, open_live, wait_until, wait_until_live


def test_nginx_takes_the_largest_session_and_a_request_with_no_host(page, site, tmp_path):
    with cluster.round_robin(tmp_path, [site.port]) as nginx:
        url = f"http://127.0.0.1:{nginx.port}"
        assert page.request.post(f"{url}/host/session", max_redirects=0).status == 303
        open_live(page, f"{url}/rows")
        page.close()
        # HTTP/3 has no Host either.
        with socket.create_connection(("127.0.0.1", nginx.port)) as connection:
            connection.sendall(f"GET {url}/host/name HTTP/1.0\r\n\r\n".encode())
            answer = connection.makefile().read()
        assert answer.startswith("HTTP/1.1 200")
        assert answer.endswith(f"127.0.0.1:{nginx.port}")


def test_the_systemd_unit_is_valid_never_gives_up_and_its_commands_work(page, tmp_path, console):
    text = cluster.from_manual("operations.md", "ini")
    text = text.replace("/opt/shop/Shop", str(PRODUCTS / "Showcase"))
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(text)
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    if shutil.which("systemd-analyze"):
        (tmp_path / "shop.service").write_text(text)
        check = ["systemd-analyze", "verify", tmp_path / "shop.service"]
        assert "shop.service" not in subprocess.run(check, capture_output=True, text=True).stderr

    command = unit["Service"]["ExecStart"].replace("8080", "0")
    with Server(*command.replace("/var/lib/shop", str(tmp_path)).split()) as server:
        open_live(page, f"{server.url}/counter")
        page.click("#increment")
        expect(page.locator("#count")).to_have_text("1")
        reload = unit["Service"]["ExecReload"].replace("$MAINPID", str(server.process.pid))
        with page.expect_websocket():
            subprocess.run(reload, shell=True, check=True)
        wait_until_live(page)
        page.click("#increment")
        expect(page.locator("#count")).to_have_text("2")
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line]


def test_sigterm_ends_the_first_process_of_a_container_during_start_up(tmp_path):
    container = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]
    if not shutil.which("unshare") or subprocess.run([*container, "true"]).returncode:
        pytest.skip("This machine makes no namespaces.")
    command = [*container, PRODUCTS / "TestSite", "--port", "0", "--hang-start-up"]
    with subprocess.Popen([*command, "--data-dir", tmp_path], stderr=subprocess.PIPE) as process:
        try:
            assert b"hangs" in process.stderr.readline()
            child = subprocess.check_output(["pgrep", "-P", str(process.pid)])
            os.kill(int(child), signal.SIGTERM)
            assert process.wait(PATIENCE) == 128 + signal.SIGTERM
        finally:
            process.kill()


def test_there_is_a_loop_for_each_core_that_may_be_used():
    def loop_count():
        with Server("Counter") as server:
            links = [
                file.readlink().name for file in Path(f"/proc/{server.process.pid}/fd").iterdir()
            ]
            return links.count("anon_inode:[eventpoll]")

    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        pytest.skip("It needs two cores.")
    counts = []
    try:
        for count in (1, 2):
            os.sched_setaffinity(0, sorted(cores)[:count])
            counts.append(loop_count())
    finally:
        os.sched_setaffinity(0, cores)
    assert counts[1] == counts[0] + 1


def test_blocked_offload_calls_hold_up_neither_files_nor_saving(page, tmp_path, console):
    (tmp_path / "app.css").write_text("p {}")
    flags = ("--public-folder", str(tmp_path), "--data-dir", str(tmp_path / "data"))
    with Server("TestSite", *flags) as server:
        page.request.post(f"{server.url}/host/block")
        wait_until(lambda: int(page.request.get(f"{server.url}/host/blocked").text()) >= 250)
        assert page.request.get(f"{server.url}/public/app.css").text() == "p {}"
        open_live(page, f"{server.url}/rows")
        page.click("#r0")
        expect(page.locator("#r0")).to_have_text("r0=1")
    with Server("TestSite", *flags, "--port", str(server.port)):
        page.click("#r0")
        expect(page.locator("#r0")).to_have_text("r0=2")
        page.close()
    console[:] = [line for line in console if "WebSocket" not in line]
