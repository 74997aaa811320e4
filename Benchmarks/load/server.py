"""A server's process, and what the kernel says that it uses."""

from __future__ import annotations

import ctypes
import os
import re
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from load.blazor_tab import BlazorTab
from load.failure import Failure
from load.stream import HOST, PATIENCE, Address
from load.tab import Preferences, Tab
from load.weft_tab import WeftTab

# Longer than Weft lets changes gather before it saves them.
SETTLING_TIME = 0.2


@dataclass(frozen=True)
class Server:
    pid: int
    address: Address
    folder: Path
    client: Callable[[Address, str, Preferences], Tab]

    @property
    def compiles_as_it_runs(self) -> bool:
        return self.client is BlazorTab

    def cpu_time(self) -> float:
        """User and system time of all threads, in seconds."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise Failure("The server has gone.")
        return time.clock_gettime(clock.value)

    def settled_cpu_time(self) -> float:
        """The same, once the work that earlier events left behind is done, such as saving."""
        time.sleep(SETTLING_TIME)
        for _ in range(PATIENCE * 20):
            before = self.cpu_time()
            time.sleep(0.05)
            if self.cpu_time() - before < 0.001:
                return self.cpu_time()
        raise Failure("The server stays busy with nothing to do.")

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE")

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.pid}/fd"))


def start_weft(
    showcase: Path,
    *flags: str,
    tls: ssl.SSLContext | None = None,
    data: str = "data",
    may_exit: bool = False,
) -> AbstractContextManager[Server]:
    command = [str(showcase), "--host", HOST, "--port", "0", "--data-dir", data, *flags]
    return _running(command, WeftTab, tls, may_exit)


def start_blazor(folder: Path) -> AbstractContextManager[Server]:
    """.NET's idle threads would spin before they sleep, which would count as the cost of events."""
    app = [str(folder / "Peer.dll"), "--contentRoot", str(folder)]
    tuning = ["env", "DOTNET_ThreadPool_UnfairSemaphoreSpinLimit=0"]
    return _running([*tuning, "dotnet", *app, "--urls", f"http://{HOST}:0"], BlazorTab, None)


@contextmanager
def _running(
    command: Sequence[str],
    client: Callable[[Address, str, Preferences], Tab],
    tls: ssl.SSLContext | None,
    may_exit: bool = False,
) -> Iterator[Server]:
    # A file for the log, since a pipe that nobody reads would fill up and block the server.
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as output:
        log = Path(output.name)
        # Swift's backtracer would keep a crashed server alive, and .NET keeps its keys at home.
        variables = {**os.environ, "SWIFT_BACKTRACE": "enable=no", "HOME": folder}
        process = subprocess.Popen(command, cwd=folder, env=variables, stdout=output, stderr=output)
        try:
            yield Server(process.pid, Address(_port(process, log), tls), Path(folder), client)
            if process.poll() not in (None, 0 if may_exit else None):
                raise Failure(f"The server ended with status {process.returncode}.")
        except Exception:
            print(f"The end of the server's log:\n{log.read_text()[-2000:]}", file=sys.stderr)
            raise
        finally:
            process.kill()
            process.wait()


def _port(process: subprocess.Popen[bytes], log: Path) -> int:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if address := re.search(r" is at https?://\S+:(\d+)\n", log.read_text()):
            return int(address[1])
        time.sleep(0.02)
    raise Failure("The server did not start.")
