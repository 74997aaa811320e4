"""Starts the package's executables, and opens their pages."""

from __future__ import annotations

import os
import re
import select
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import Page

PRODUCTS = Path(__file__).resolve().parents[2] / ".build" / "debug"

# Seconds after which something counts as hung. No test that passes waits this long.
PATIENCE = 30


def wait_until(condition: Callable[[], object], explain: Callable[[], str] = str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)


class Server:
    """A running executable. `env` adds variables.

    Unless `flags` name them, it gets a free port and a data folder that goes when it stops.
    """

    # A page that is still open tries these again, and the browser logs each refusal.
    stopped_ports: ClassVar[set[int]] = set()

    def __init__(self, product: str, *flags: str, env: Mapping[str, str] | None = None) -> None:
        # A file, since a pipe that nobody reads would fill up and block the server.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self._final_log: str | None = None
        self.port = 0
        port = () if "--port" in flags else ("--port", "0")
        self._data = tempfile.TemporaryDirectory(prefix="weft-data-")
        data = () if "--data-dir" in flags else ("--data-dir", self._data.name)
        self.process = subprocess.Popen(
            [PRODUCTS / product, *port, *data, *flags],
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            # Swift's backtracer would keep a crashed server alive.
            env={**os.environ, "SWIFT_BACKTRACE": "enable=no", **(env or {})},
            text=True,
        )
        has_output, _, _ = select.select([self.process.stdout], [], [], PATIENCE)
        line = self.process.stdout.readline() if has_output else ""
        address = re.search(r" is at (https?://\S+:(\d+)\S*)$", line)
        if not address:
            self.stop()
            raise RuntimeError(f"{product} printed {line!r} and no URL. Its log:\n{self.log()}")
        self.url: str = address[1]
        self.port = int(address[2])
        self.stopped_ports.discard(self.port)

    def log(self, shows_slowness: bool = False) -> str:
        """What the server has written to standard error so far.

        Reports of slowness are usually left out, since they depend on how busy the machine is.
        """
        if self._final_log is not None:
            return self._final_log
        # pread leaves alone the file position, which the server shares.
        descriptor = self._stderr.fileno()
        text = os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")
        if shows_slowness:
            return text
        return re.sub(r"(?m)^.*(Saving has slipped|blocked its event loop).*\n", "", text)

    def wait_for_log(self, text: str) -> None:
        wait_until(lambda: text in self.log(), self.log)

    def stop(self) -> None:
        """Sends SIGTERM and waits for the exit. Stopping twice is harmless."""
        self.stopped_ports.add(self.port)
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._final_log = self.log()
            self._stderr.close()
            self.process.stdout.close()
            self._data.cleanup()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def cli(*arguments: object, stdout: int = subprocess.PIPE) -> subprocess.CompletedProcess[str]:
    """Runs `weft-cli` to its end."""
    return subprocess.run(
        [PRODUCTS / "weft-cli", *map(str, arguments)],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        timeout=PATIENCE,
    )


def run_swift_tests(pattern: str, env: Mapping[str, str]) -> str:
    """Runs the built Swift tests that match, which have to pass, and returns their output."""
    tests = PRODUCTS / "WeftPackageTests.xctest"
    result = subprocess.run(
        [tests, "--testing-library", "swift-testing", "--filter", pattern],
        env={**os.environ, **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def wait_until_live(page: Page) -> None:
    """Waits until the page's socket has claimed its session."""
    page.wait_for_selector("html[data-weft=connected]", state="attached")


def open_live(page: Page, url: str) -> None:
    """Goes to `url` and waits until the page is live."""
    page.goto(url)
    wait_until_live(page)


def wait_for_script(page: Page, script: str) -> None:
    """Waits until `script` gives a true value. A page's policy forbids Playwright's own way."""
    wait_until(lambda: page.evaluate(script), lambda: script)


def add_stage(page: Page) -> None:
    """Gives the page the class of scripts/stage.js. Its clients keep to the test's sockets."""
    idle = {"content_type": "text/javascript", "body": "export default () => {}"}
    page.route("**/*.polling.js", lambda route: route.fulfill(**idle))
    page.add_script_tag(path=Path(__file__).parent / "scripts" / "stage.js")
