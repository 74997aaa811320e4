"""Holds 10,000 tabs, then opens and closes 100,000 sessions, and fails if anything piles up."""

import argparse
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from builds import showcase
from load.crowd import OPENERS, Crowd, allow_descriptors
from load.failure import Failure
from load.requests import fetch
from load.server import Server, start_weft
from load.stream import PATIENCE, Stream
from load.tab import Preferences
from load.visitors import CounterVisitor

TABS, SESSIONS, READINGS = 10_000, 100_000, 20
# Each loop keeps up to 10,000 unclaimed pages and 5,000 disconnected tabs. With two loops and
# this mix, both bounds are reached after 50,000 sessions, and memory must be level soon after.
LOOPS = 2
LEVEL_FROM = 60_000
# What memory may still grow by, for each later session. A session takes a hundred times that.
BYTES_PER_SESSION = 100
PREFERENCES = Preferences(compresses=True)


def click(server: Server) -> CounterVisitor:
    visitor = CounterVisitor(server.client(server.address, "/counter", PREFERENCES))
    visitor.add()
    visitor.finish()
    return visitor


def say_goodbye(server: Server) -> None:
    click(server).tab.close()


def vanish(server: Server) -> None:
    click(server).tab.socket.stream.cut()


def crawl(server: Server) -> None:
    with closing(Stream(server.address)) as stream:
        if 'data-token="' not in fetch(stream, "/counter").body:
            raise Failure("First paint has no session.")


MIX: list[Callable[[Server], None]] = [*[say_goodbye] * 3, *[vanish] * 3, *[crawl] * 4]


def take_reading(server: Server, moment: str) -> int:
    resident = server.resident_bytes()
    print(f"| {moment} | {resident / 2**20:.1f} | {server.descriptors():,} |", flush=True)
    return resident


def await_descriptors(server: Server, count: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.descriptors() > count:
        if time.monotonic() > deadline:
            raise Failure(f"{server.descriptors()} descriptors stay open. It began with {count}.")
        time.sleep(0.05)
    server.settled_cpu_time()


def soak(server: Server) -> None:
    # The store opens some of its files at the first save.
    say_goodbye(server)
    server.settled_cpu_time()
    descriptors = server.descriptors()
    print("| After | Resident, MiB | Descriptors |\n|---|--:|--:|")
    take_reading(server, "one visit")

    with Crowd(server, "/counter", CounterVisitor, PREFERENCES) as crowd:
        crowd.grow(TABS)
        crowd.volley(CounterVisitor.add)
        take_reading(server, f"opening {TABS:,} tabs")
    await_descriptors(server, descriptors)
    take_reading(server, "closing them")

    resident: dict[int, int] = {}
    step = SESSIONS // READINGS
    with ThreadPoolExecutor(OPENERS) as pool:
        for done in range(step, SESSIONS + 1, step):
            list(pool.map(lambda index: MIX[index % len(MIX)](server), range(step)))
            await_descriptors(server, descriptors)
            resident[done] = take_reading(server, f"{done:,} sessions")

    level = max(size for done, size in resident.items() if done <= LEVEL_FROM)
    growth = resident[SESSIONS] - level
    allowed = BYTES_PER_SESSION * (SESSIONS - LEVEL_FROM)
    summary = f"Memory ended {growth / 2**20:+.1f} MiB from its peak up to {LEVEL_FROM:,} sessions."
    if growth > allowed:
        raise Failure(f"{summary} At most {allowed / 2**20:.1f} MiB counts as level.")
    print(f"\n{summary} Every descriptor was closed.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--binary", type=Path, help="a Showcase to use instead of building one")
    arguments = parser.parse_args()
    allow_descriptors(TABS + 1_000)
    binary = showcase(arguments.binary)
    # Unwinding is what ends the server.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with start_weft(binary, "--loops", str(LOOPS)) as server:
            soak(server)
    except (Failure, OSError) as error:
        sys.exit(f"The soak failed: {error}")


if __name__ == "__main__":
    main()
