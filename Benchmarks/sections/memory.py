"""How much the resident set grows for each idle tab."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from load.crowd import Crowd, V
from load.tab import Preferences, Tab
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of
from report import Ratio, Row, Table

COUNTERS, TABLES = 5_000, 100
# These tabs come before the first reading, so that loading and compiling code is not counted.
FIRST_COUNTERS, FIRST_TABLES = 200, 10
IDLE_SECONDS = 20
# Weft's, and then Blazor's, which holds far more with compression.
PREFERENCES = (Preferences(compresses=True), Preferences())


@dataclass(frozen=True)
class Filled:
    """A server with idle tabs."""

    crowd: Crowd[Any]
    tabs: int
    bytes_before: int

    def kibibytes_per_tab(self) -> float:
        return (self.crowd.server.resident_bytes() - self.bytes_before) / self.tabs / 1024


def fill(crowd: Crowd[V], action: Callable[[V], None], first: int, tabs: int) -> Filled:
    crowd.grow(first, action)
    crowd.server.settled_cpu_time()
    before = crowd.server.resident_bytes()
    crowd.grow(tabs, action)
    return Filled(crowd, tabs, before)


def memory(plan: Plan) -> Iterator[Row]:
    rounds = [_round(plan) for _ in range(plan.rounds(2))]
    counters, tables = (list(zip(*page, strict=True)) for page in zip(*rounds, strict=True))
    name = f"Memory per idle counter tab, {plan.scaled(COUNTERS):,} tabs, KiB"
    yield Row(Table.TARGETS, name, counters, Ratio("1/12"))
    yield Row(Table.TARGETS, "Memory per 1,000-row tab, KiB", tables, Ratio("1/4"))


def _round(plan: Plan) -> tuple[list[float], list[float]]:
    """Each page on each framework has a fresh process, and they all idle at once."""
    with ExitStack() as stack:

        def filled(
            path: str, visitor: Callable[[Tab], V], action: Callable[[V], None], *counts: int
        ) -> list[Filled]:
            pairs = zip(stack.enter_context(plan.servers()), PREFERENCES, strict=False)
            pages = (Crowd(server, path, visitor, wishes) for server, wishes in pairs)
            crowds = stack.enter_context(all_of(pages))
            return [fill(crowd, action, *map(plan.scaled, counts)) for crowd in crowds]

        tables = filled("/table", TableVisitor, TableVisitor.create, FIRST_TABLES, TABLES)
        counters = filled("/counter", CounterVisitor, CounterVisitor.add, FIRST_COUNTERS, COUNTERS)
        Crowd.idle(plan.scaled(IDLE_SECONDS))
        figures = [[each.kibibytes_per_tab() for each in page] for page in (counters, tables)]

        # A tab that had been dropped would have cost nothing.
        for each in counters:
            each.crowd.volley(CounterVisitor.add)
        for each in tables:
            each.crowd.volley(TableVisitor.select)
        return figures[0], figures[1]
