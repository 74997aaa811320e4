"""Weft's tabs over HTTP requests, and over WebSockets."""

from collections.abc import Iterator
from operator import itemgetter

from load.crowd import Crowd
from load.server import start_weft
from load.tab import Preferences
from load.visitors import CounterVisitor
from plan import Plan, pick
from report import Row, Table
from usage import measure
from workloads import COUNTER

TABS = 1_000
# Every waiting poll is answered and made again within this time.
IDLE_SECONDS = 20


def fallback(plan: Plan) -> Iterator[Row]:
    tabs = plan.scaled(TABS)
    samples = plan.alternate((False, True), lambda has: _visit(plan, tabs, has), rounds=3)
    names = [
        f"CPU per counter event, {tabs:,} tabs at one event a second each, µs",
        "CPU per idle tab and second, µs",
        "Memory per idle counter tab, KiB",
    ]
    for index, name in enumerate(names):
        yield Row(Table.FALLBACK, name, pick(samples, itemgetter(index)))


def _visit(plan: Plan, tabs: int, has_sockets: bool) -> tuple[float, float, float]:
    preferences = Preferences(has_sockets=has_sockets)
    seconds = plan.scaled(IDLE_SECONDS)
    with (
        start_weft(plan.showcase) as server,
        Crowd(server, "/counter", CounterVisitor, preferences) as crowd,
    ):

        def rest() -> int:
            Crowd.idle(seconds)
            return seconds * len(crowd.visitors)

        crowd.grow(tabs // 5, CounterVisitor.add)
        server.settled_cpu_time()
        size = server.resident_bytes()
        crowd.grow(tabs - tabs // 5, CounterVisitor.add)
        server.settled_cpu_time()
        size = server.resident_bytes() - size
        event = COUNTER.calm_round(crowd)
        idle = measure(server, rest)
    return event.microseconds, idle.microseconds, size / (tabs - tabs // 5) / 1024
