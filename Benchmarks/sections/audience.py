"""A server with 10,000 tabs connected."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from statistics import quantiles

from load.crowd import Crowd
from load.server import start_weft
from load.visitors import CounterVisitor
from plan import Plan, pick
from report import Row, Table
from usage import measure
from workloads import COUNTER

TABS = 10_000
EVENTS_PER_SECOND = 2_000


def latency(plan: Plan) -> Iterator[Row]:
    tabs, rate = plan.scaled(TABS), plan.scaled(EVENTS_PER_SECOND)

    def percentiles(crowd: Crowd[CounterVisitor]) -> list[float]:
        seconds = crowd.paced(CounterVisitor.add, rate=rate, seconds=plan.seconds)
        return quantiles([each * 1000 for each in seconds], n=100, method="inclusive")

    # One server after the other, since both at once would take over 20,000 open files.
    samples = []
    for starter in plan.starters():
        with starter as server, replace(COUNTER, tabs=tabs).warm_crowd(plan, server) as crowd:
            samples += plan.alternate([crowd], percentiles)
    name = f"{tabs:,} tabs and {rate:,} events per second, ms"
    yield Row(Table.OTHERS, f"Latency p50, {name}", pick(samples, lambda cuts: cuts[49]))
    yield Row(Table.OTHERS, f"Latency p99, {name}", pick(samples, lambda cuts: cuts[98]))


def broadcast(plan: Plan) -> Iterator[Row]:
    tabs, totals = plan.scaled(TABS), count(1)

    def add(crowd: Crowd[CounterVisitor]) -> int:
        total = next(totals)
        crowd.visitors[0].add()
        for visitor in crowd.visitors:
            visitor.see(total)
        return 1

    with (
        start_weft(plan.showcase) as server,
        Crowd(server, "/counter/shared", CounterVisitor) as crowd,
    ):
        crowd.grow(tabs)
        add(crowd)
        server.settled_cpu_time()
        samples = plan.alternate([crowd], lambda crowd: measure(server, lambda: add(crowd)))
    name = f"One broadcast to {tabs:,} tabs"
    waits = pick(samples, lambda usage: usage.seconds * 1000)
    yield Row(Table.OTHERS, f"{name}, until the load client has read them all, ms", waits)
    costs = pick(samples, lambda usage: usage.server_seconds * 1000)
    yield Row(Table.OTHERS, f"{name}, CPU, ms", costs)
