"""Fixtures: one browser and one Showcase for the run, and a fresh context for each test."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Locator,
    Page,
    Playwright,
    expect,
    sync_playwright,
)

from harness import PATIENCE, Server
from outside import ROOT, new_shop
from relay import Relay

expect.set_options(timeout=PATIENCE * 1000)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--firefox", metavar="PATH", help="use this Firefox instead of Chromium")


def launch_chromium(playwright: Playwright) -> Browser:
    # Without a system Chromium this is None, and Playwright uses the one it downloaded.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path and path.startswith("/snap/"):
        path = None
    return playwright.chromium.launch(executable_path=path, args=["--no-sandbox"])


def launch_firefox(playwright: Playwright, path: str) -> Browser:
    # The Playwright that can drive it sends a double click as two single ones.
    click_twice = Locator.dblclick

    def double_click(locator: Locator) -> None:
        click_twice(locator)
        locator.dispatch_event("dblclick")

    Locator.dblclick = double_click
    # This channel speaks WebDriver BiDi, which needs no patched browser.
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path)


@pytest.fixture(scope="session")
def browser(pytestconfig: pytest.Config) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if firefox := pytestconfig.getoption("firefox"):
            browser = launch_firefox(playwright, firefox)
        else:
            browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def showcase() -> Iterator[Server]:
    with Server("Showcase") as server:
        yield server
    assert server.log() == ""


@pytest.fixture(scope="session")
def site() -> Iterator[Server]:
    with Server("TestSite") as server:
        yield server
    # Some tests leave a handler waiting on purpose, which the stop reports.
    assert [line for line in server.log().splitlines() if "are cut short" not in line] == []


@pytest.fixture
def shop(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A new package that has Weft by path. It builds in Weft's own folder, to reuse its modules."""
    package = new_shop(tmp_path, ROOT)
    (package / ".build").symlink_to(ROOT / ".build")
    monkeypatch.setenv("SWIFTPM_BUILD_DIR", str(ROOT / ".build"))
    # SwiftPM keeps its plan while the environment is the same, even for another package.
    monkeypatch.setenv("SHOP_FOLDER", str(package))
    return package


@pytest.fixture
def console() -> Iterator[list[str]]:
    """Errors and warnings from every tab. A test that expects some clears the list."""
    problems: list[str] = []
    yield problems
    assert problems == []


@pytest.fixture
def context(browser: Browser, console: list[str]) -> Iterator[BrowserContext]:
    def record(message: ConsoleMessage) -> None:
        retry = re.match(r"WebSocket connection to '\w+://[^/]+:(\d+)/", message.text)
        if retry and int(retry[1]) in Server.stopped_ports:
            return
        # A page that is offline asks whether its server is back, and the browser logs each failure.
        if re.search(r"/_weft/(poll|client.*\.polling\.js)", message.location["url"]):
            return
        if message.type in ("error", "warning"):
            console.append(f"{message.text} ({message.location['url']})")

    context = browser.new_context()
    context.on("console", record)
    context.on("weberror", lambda event: console.append(str(event.error)))
    yield context
    context.close()


@pytest.fixture
def page(context: BrowserContext) -> Page:
    return context.new_page()


@pytest.fixture(params=["socket", pytest.param("http", marks=pytest.mark.long)])
def transport(request: pytest.FixtureRequest, context: BrowserContext) -> Iterator[str]:
    """Runs a test once as it is, and once in a browser whose WebSockets are blocked."""
    if request.param == "http":
        context.add_init_script(path=Path(__file__).parent / "scripts" / "no-sockets.js")
    Relay.is_polled = request.param == "http"
    yield request.param
    Relay.is_polled = False
