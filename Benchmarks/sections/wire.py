"""The bytes that reach the browser, with both servers compressing as they see fit."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from load.server import Server
from load.tab import Preferences
from load.table_model import Button
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan
from report import Row, Table
from workloads import SELECT, WORKLOADS, Workload

WORDS = Workload("", "/growth", CounterVisitor, CounterVisitor.add, program="BenchSite")
# A server may compress an answer by its likeness to earlier ones.
REPEATS = 20


def wire(plan: Plan) -> Iterator[Row]:
    def row(
        name: str,
        plan: Plan,
        workload: Workload[Any],
        action: Callable[[Any], None],
    ) -> Row:
        with plan.servers(workload.program) as servers:
            return Row(Table.WIRE, name, [[_bytes(each, workload, action)] for each in servers])

    for workload in (WORKLOADS[name] for name in ("form16", "todos20", "select", "counter")):
        yield row(workload.name, plan, workload, workload.action)
    yield row(
        "Update every tenth row", plan, SELECT, partial(TableVisitor.press, button=Button.UPDATE)
    )
    yield row("Replace 1,000 rows", plan, SELECT, TableVisitor.create)
    for count in (200, 2_000):
        with plan.without_blazor().servers(WORDS.program) as servers:
            sizes = [[_bytes(each, WORDS, WORDS.action, count, False)] for each in servers]
        yield Row(Table.WIRE, f"Add five letters to a text, {count:,} times, uncompressed", sizes)


def _bytes(
    server: Server,
    workload: Workload[Any],
    action: Callable[[Any], None],
    repeats: int = REPEATS,
    compresses: bool = True,
) -> float:
    with workload.crowd(server, Preferences(compresses=compresses)) as crowd:
        crowd.grow(1)
        stream = crowd.visitors[0].tab.socket.stream
        before = stream.received_count
        crowd.closed_loop(action, events=repeats)
        return float(stream.received_count - before) / repeats
