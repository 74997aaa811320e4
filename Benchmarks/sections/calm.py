"""CPU time with no flattery: Blazor does not spin, and Weft saves after each event."""

from collections.abc import Callable, Iterator, Sequence

from load.crowd import Crowd, V
from load.server import start_blazor, start_weft
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of, pick
from report import Row, Table
from usage import Usage
from workloads import CALM_COUNTERS, CALM_TABLES, busy_round, calm_round, counters, tables


def calm(plan: Plan) -> Iterator[Row]:
    def row(name: str, crowds: Sequence[Crowd[V]], sample: Callable[[Crowd[V]], Usage]) -> Row:
        costs = pick(plan.alternate(crowds, sample, rounds=3), lambda usage: usage.microseconds)
        return Row(Table.OTHERS, f"CPU per {name}, Blazor not spinning, µs", costs)

    peer = [start_blazor(plan.blazor, spins=False)] if plan.blazor else []
    with all_of([start_weft(plan.showcase), *peer]) as servers:
        with all_of(counters(plan, server) for server in servers) as clickers:
            yield row("counter event, closed loop", clickers, busy_round(plan, CounterVisitor.add))
            for crowd in clickers:
                crowd.grow(max(plan.scaled(CALM_COUNTERS) - len(crowd.visitors), 0))
                crowd.server.settled_cpu_time()
            yield row("counter event, one a second", clickers, calm_round(CounterVisitor.add))
        with all_of(tables(plan, server, "/table") for server in servers) as readers:
            yield row("tuned select, closed loop", readers, busy_round(plan, TableVisitor.select))
            for table in readers:
                more = max(plan.scaled(CALM_TABLES) - len(table.visitors), 0)
                table.grow(more, TableVisitor.create)
                table.server.settled_cpu_time()
            yield row("tuned select, one a second", readers, calm_round(TableVisitor.select))
