"""What visitors do on which page, and the crowds that do it, each warmed up and settled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from load.crowd import Crowd, V
from load.server import Server
from load.tab import Preferences, Tab
from load.visitors import CounterVisitor, FormVisitor, TableVisitor, TodoVisitor
from plan import Plan
from usage import Usage, measure


@dataclass(frozen=True)
class Workload(Generic[V]):
    name: str
    path: str
    visitor: Callable[[Tab], V]
    action: Callable[[V], None]
    # There are enough that a closed loop keeps each below Weft's limit on events per second.
    tabs: int = 100
    # Blazor's cost for each event has stopped falling after this many.
    warm_up: int = 10_000
    # How often a person does it in a second.
    pace: int = 1
    program: str = "Showcase"
    # Blazor's page, if that has another path. It is empty if Blazor has none.
    blazor_path: str | None = None

    def path_on(self, server: Server) -> str:
        return (self.blazor_path if server.compiles_as_it_runs else None) or self.path

    def crowd(self, server: Server, preferences: Preferences | None = None) -> Crowd[V]:
        return Crowd(server, self.path_on(server), self.visitor, preferences)

    @contextmanager
    def warm_crowd(
        self, plan: Plan, server: Server, preferences: Preferences | None = None
    ) -> Iterator[Crowd[V]]:
        with self.crowd(server, preferences) as crowd:
            crowd.grow(self.tabs)
            crowd.closed_loop(self.action, events=plan.warm_up(server, self.warm_up))
            server.settled_cpu_time()
            yield crowd

    def calm_round(self, crowd: Crowd[V]) -> Usage:
        """Takes a sample at a person's pace."""
        rate = len(crowd.visitors) * self.pace
        return measure(crowd.server, lambda: len(crowd.paced(self.action, rate=rate, seconds=2)))

    def busy_round(self, plan: Plan, crowd: Crowd[V]) -> Usage:
        """Takes a sample of a closed loop."""
        usage = measure(crowd.server, lambda: crowd.closed_loop(self.action, seconds=plan.seconds))
        crowd.check()
        return usage


def _with_rows(tab: Tab) -> TableVisitor:
    visitor = TableVisitor(tab)
    visitor.create()
    return visitor


def _survey(fields: int) -> Workload[FormVisitor]:
    name, path = f"Keystroke in a form of {fields} fields", f"/form/{fields}"
    return Workload(name, path, FormVisitor, FormVisitor.type, pace=5, program="BenchSite")


def _todos(count: int) -> Workload[TodoVisitor]:
    visitor = partial(TodoVisitor, count=count)
    return Workload(f"Toggle among {count} todos", "/todos", visitor, TodoVisitor.toggle, tabs=50)


def _select(name: str, path: str, blazor_path: str) -> Workload[TableVisitor]:
    select = TableVisitor.select
    return Workload(name, path, _with_rows, select, warm_up=3_000, blazor_path=blazor_path)


COUNTER = Workload("Counter", "/counter", CounterVisitor, CounterVisitor.add, 1_000, 100_000)
SIGN_UP = Workload(
    "Keystroke on `/form`", "/form", FormVisitor, FormVisitor.type, pace=5, blazor_path=""
)
SELECT = _select("Select in 1,000 rows, skipping equal ones", "/table", "/table/components")
ORDERS = Workload(
    "Click on a WeftUI page", "/orders", CounterVisitor, CounterVisitor.add, program="BenchSite"
)
WORKLOADS: dict[str, Workload[Any]] = {
    "form16": _survey(16),
    "form64": _survey(64),
    "form": SIGN_UP,
    "todos20": _todos(20),
    "todos200": _todos(200),
    "ui": ORDERS,
    "select": SELECT,
    "plain": _select("Select in 1,000 plain rows", "/table/plain", "/table/plain"),
    "counter": COUNTER,
}
