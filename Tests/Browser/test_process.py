"""An app as a process: flags, start-up, errors and shutdown."""

import os
import subprocess

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, PRODUCTS, Server, open_live


def run(*flags, **env):
    return subprocess.run(
        [PRODUCTS / "TestSite", *flags],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env={**os.environ, **env},
        check=False,
    )


def test_help_lists_the_servers_flags_and_the_apps():
    result = run("--help")
    assert result.returncode == 0
    for text in [
        "--host",
        "--port",
        "--greeting-text VALUE",
        "Default: hello.",
        "--fail-start-up ",
    ]:
        assert text in result.stdout


@pytest.mark.parametrize(
    ("flags", "env", "message"),
    [
        (["--nope"], {}, "--nope is not a flag"),
        (["--port"], {}, "--port needs a value"),
        (["--port", "eighty"], {}, '--port takes a whole number, not "eighty"'),
        (["--port=70000"], {}, "--port takes a number from 0 to 65535"),
        ([], {"PORT": "http"}, 'PORT takes a number from 0 to 65535, not "http"'),
        (["--workers", "1.5"], {}, "--workers takes a whole number"),
        (["--port", "0", "--fail-start-up"], {}, "The database is missing."),
    ],
)
def test_a_bad_start_is_one_line_and_a_failure(flags, env, message):
    result = run(*flags, **env)
    assert result.returncode in (1, 2)
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    assert message in line


def test_a_busy_port_is_named(site):
    assert site.url.startswith("http://127.0.0.1:")
    for result in [run("--port", str(site.port)), run(PORT=f" {site.port} ")]:
        assert result.returncode == 1
        [line] = result.stderr.splitlines()
        assert str(site.port) in line
        assert "in use" in line


def test_services_errors_and_shutdown(page):
    with Server("TestSite", "--greeting-text", "bonjour") as server:
        open_live(page, f"{server.url}/services")
        expect(page.locator("p")).to_have_text("bonjour")
        page.click("#throw")
        expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
        page.click("#tally")
        expect(page.locator("#tally")).to_have_text("tally=1")

        server.process.terminate()
        assert server.process.stdout.read().splitlines() == [
            "hook got Failure()",
            "background task with bonjour ended",
            "shut down with 0 pages",
        ]
        assert server.process.wait(PATIENCE) == 0
        page.close()
    assert server.log() == "error: Failure: Failure()\n"


def test_the_readme_counter_counts(page):
    with Server("Counter") as server:
        open_live(page, server.url)
        page.get_by_role("button").click()
        expect(page.locator("p")).to_have_text("Count: 1")
        page.close()
