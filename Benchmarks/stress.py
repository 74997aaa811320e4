"""Restarts, traps and crowds a release server, and fails if a tab loses anything."""

import argparse
import json
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from builds import release_products
from load.crowd import allow_descriptors
from load.failure import Failure, expect
from load.requests import fetch
from load.server import Server, start_weft
from load.stream import PATIENCE, Address, Stream
from load.websocket import WebSocket
from load.weft_document import WeftDocument

MIB = 2**20


class Visit:
    """A tab that keeps no copy of its page, and that comes back after its socket has closed."""

    def __init__(self, address: Address, path: str) -> None:
        with closing(Stream(address)) as stream:
            page = fetch(stream, path)
        script, token = re.findall(r'src="/_weft/(client[^"]*)" data-token="([^"]*)"', page.body)[0]
        self._body = WeftDocument(re.findall(r"(?s)<body[^>]*>(.*)</body>", page.body)[0]).root
        self._hello = ["hello", 1, token, path, True, "", script, secrets.token_hex(20), ""]
        self._cookies = page.cookies
        self._attempt = self._epoch = self._frame = self._event = 0
        self.connect(address)

    def connect(self, address: Address) -> str:
        """Returns the first frame. Like a browser, it tries again if it is told to."""
        deadline = time.monotonic() + PATIENCE * 3
        while True:
            self._attempt += 1
            try:
                self.socket = WebSocket(address, "/_weft/socket", self._cookies, compresses=False)
                place = [self._attempt, self._epoch, self._frame, self._event, 0]
                self.socket.send(json.dumps(self._hello + place).encode())
                frame = self._receive()
            except (Failure, TimeoutError):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.25)
                continue
            self._epoch, self._event = self._attempt, 0
            return frame

    def click(self, element_id: str) -> str:
        """Clicks an element of first paint, and returns the frame that answers."""
        self._event += 1
        node = self._body.find(element_id).address
        self.socket.send(b"[%d,%d,%d]" % (self._event, self._frame, node))
        while not (frame := self._receive()).startswith(f"[{self._frame},{self._event}"):
            pass
        return frame

    def _receive(self) -> str:
        while not (frame := self.socket.receive().decode()):
            pass
        self._frame = int(frame[1 : frame.index(",")])
        return frame


def in_parallel(work: Callable[[int], object], count: int, width: int = 8) -> None:
    with ThreadPoolExecutor(width) as pool:
        list(pool.map(work, range(count)))


def open_tabs(server: Server, path: str, button: str | None, count: int) -> list[Visit]:
    def visit(_: int) -> Visit:
        tab = Visit(server.address, path)
        if button:
            tab.click(button)
        return tab

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(visit, range(count)))


@contextmanager
def peak_memory(server: Server) -> Iterator[list[int]]:
    peak, is_done = [0], threading.Event()

    def watch() -> None:
        while not is_done.wait(0.01):
            peak[0] = max(peak[0], server.resident_bytes())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        is_done.set()
        watcher.join()


def restart(
    showcase: Path, path: str, button: str | None, count: int, check: Callable[[str], bool]
) -> str:
    """Stops a server with SIGTERM, starts another, and has all its tabs come back at once."""
    with tempfile.TemporaryDirectory() as folder:
        with start_weft(showcase, data=folder, may_exit=True) as server:
            tabs = open_tabs(server, path, button, count)
            start = time.monotonic()
            os.kill(server.pid, signal.SIGTERM)
            os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
            stop_time = time.monotonic() - start
        with start_weft(showcase, data=folder) as server:
            start = time.monotonic()
            whole: list[bool] = []
            in_parallel(
                lambda at: whole.append(check(tabs[at].connect(server.address))), count, 150
            )
            expect("The number of tabs that came back whole", sum(whole), count)
            return f"stopped in {stop_time:.1f} s, all back in {time.monotonic() - start:.1f} s"


def large(products: Path) -> str:
    """150 tabs of 10,000 rows go through a restart, on one core that is busy with other work."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other_work:
        try:
            return restart(
                products / "Showcase", "/table", "runlots", 150, lambda frame: '"10000"' in frame
            )
        finally:
            other_work.kill()
            os.sched_setaffinity(0, cores)


def many(products: Path) -> str:
    """3,000 tabs with a running task go through a restart."""
    return restart(
        products / "Showcase",
        "/clock",
        None,
        3_000,
        lambda frame: "[13,0,1]" in frame or "[13,0,2]" in frame,
    )


def storm(products: Path) -> str:
    """10,000 tabs trap, among 1,000 that keep clicking."""
    with start_weft(products / "TestSite") as server, peak_memory(server) as peak:
        neighbours = open_tabs(server, "/faults/neighbour", None, 1_000)
        before = server.resident_bytes()

        def trap(_: int) -> None:
            kind = secrets.choice(["index", "nothing", "overflow", "fatal", "shared", "body"])
            tab = Visit(server.address, "/faults")
            try:
                tab.click(kind)
            except Failure as failure:
                expect("The end of a tab that traps", "4002" in str(failure), True)
            tab.socket.stream.close()

        with ThreadPoolExecutor(1) as pool:
            trapping, rounds = pool.submit(in_parallel, trap, 10_000, 4), 0
            while not trapping.done():
                rounds += 1
                for tab in neighbours:
                    expect("A neighbour's answer", f'"{rounds} {rounds}"' in tab.click("add"), True)
            trapping.result()
        return (
            f"{rounds * len(neighbours):,} right answers and no wrong one, "
            f"from {before / MIB:.0f} MiB to at most {peak[0] / MIB:.0f} MiB"
        )


def crowd(products: Path) -> str:
    """2,000 requests of /gallery and 500 abandoned tabs of 10,000 rows meet a limit of 256 MiB."""
    showcase = products / "Showcase"
    with start_weft(showcase, "--memory-limit", "256") as server, peak_memory(server) as peak:
        (counter,) = open_tabs(server, "/counter", None, 1)
        refusals: list[int] = []

        def crawl(_: int) -> None:
            with closing(Stream(server.address)) as stream:
                fetch(stream, "/gallery")

        def abandon(_: int) -> None:
            tab = Visit(server.address, "/table")
            tab.click("runlots")
            tab.socket.stream.cut()

        def unless_refused(visit: Callable[[int], None]) -> Callable[[int], None]:
            def attempt(index: int) -> None:
                try:
                    visit(index)
                except Failure as failure:
                    expect("A refusal", "503" in str(failure), True)
                    refusals.append(index)

            return attempt

        in_parallel(unless_refused(crawl), 2_000)
        in_parallel(unless_refused(abandon), 500, 4)
        expect("The open tab's answer", '"1"' in counter.click("increment"), True)
        expect("Staying under 320 MiB", peak[0] < 320 * MIB, True)
        return f"at most {peak[0] / MIB:.0f} MiB, {len(refusals)} visitors turned away"


SCENARIOS = {scenario.__name__: scenario for scenario in (large, many, storm, crowd)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/stress", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of: {', '.join(SCENARIOS)}")
    parser.add_argument("--products", type=Path, help="a folder of release builds to use")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(SCENARIOS):
        parser.error(f"there is no scenario {unknown.pop()}")
    products = arguments.products.resolve() if arguments.products else release_products("TestSite")
    allow_descriptors(8_000)
    # Unwinding is what ends the server.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for name in arguments.names or SCENARIOS:
        try:
            print(f"{name}: {SCENARIOS[name](products)}", flush=True)
        except (Failure, OSError) as error:
            sys.exit(f"{name} failed: {error}")


if __name__ == "__main__":
    main()
