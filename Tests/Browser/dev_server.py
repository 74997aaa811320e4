"""Runs `weft-cli dev` in a package."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

from harness import PATIENCE, PRODUCTS

# Seconds for a build of the app alone, since Weft has been built already.
REBUILD_PATIENCE = 4 * PATIENCE


class DevServer:
    """It has a process group of its own, like a job in a terminal."""

    def __init__(self, package: Path, *flags: str) -> None:
        self._package = package.resolve()
        self._output = ""
        self._has_ended = False
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            [PRODUCTS / "weft-cli", "dev", "--port", "0", *flags],
            cwd=package,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "SWIFT_BACKTRACE": "enable=no"},
            text=True,
            start_new_session=True,
        )
        threading.Thread(target=self._read, daemon=True).start()
        self.url: str = self.wait_for(r"Serving (http://\S+)\. ")[0]

    @property
    def output(self) -> str:
        return self._output

    def wait_for(self, pattern: str, times: int = 1) -> list[str]:
        """Waits until the output has that many matches, and returns them."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._has_ended or len(re.findall(pattern, self._output)) >= times,
                REBUILD_PATIENCE,
            )
        matches = re.findall(pattern, self._output)
        assert len(matches) >= times, self._output
        return matches

    def processes(self) -> list[str]:
        """The names of the processes that are working in the package's folder."""
        names = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if (process / "cwd").readlink() == self._package:
                    names.append((process / "comm").read_text().strip())
            except OSError:
                continue
        return sorted(names)

    def wait_for_no_processes(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while names := self.processes():
            assert time.monotonic() < deadline, names
            time.sleep(0.02)

    def stop(self, number: int = signal.SIGINT) -> int:
        """Signals it as a terminal does, and returns its exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE)

    def __enter__(self) -> DevServer:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        # pytest shows this if the test has failed.
        print(self._output)

    def _read(self) -> None:
        with self.process.stdout as lines:
            for line in lines:
                with self._changed:
                    self._output += line
                    self._changed.notify_all()
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()
