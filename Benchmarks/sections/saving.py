"""Weft with state saving and without. It saves nothing for a browser that refuses cookies."""

from collections.abc import Callable, Iterator, Sequence

from load.crowd import Crowd, V
from load.failure import Failure, expect
from load.server import start_weft
from load.tab import Preferences
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of, pick
from report import Row, Table
from usage import Usage
from workloads import CALM_COUNTERS, CALM_TABLES, busy_round, calm_round, counters, tables

PREFERENCES = (Preferences(), Preferences(keeps_cookies=False))


def saving(plan: Plan) -> Iterator[Row]:
    with all_of(start_weft(plan.showcase) for _ in PREFERENCES) as servers:
        pairs = list(zip(servers, PREFERENCES, strict=True))
        saved, unsaved = servers
        empty = unsaved.stored_bytes()

        with all_of(counters(plan, server, wishes) for server, wishes in pairs) as clickers:
            add = CounterVisitor.add
            yield from _compare(plan, "counter event", clickers, add, add, CALM_COUNTERS)
        with all_of(tables(plan, server, "/table", wishes) for server, wishes in pairs) as readers:
            create, select = TableVisitor.create, TableVisitor.select
            yield from _compare(plan, "select on 1,000 rows", readers, create, select, CALM_TABLES)

        expect("The size of the store that saves nothing", unsaved.stored_bytes(), empty)
        if saved.stored_bytes() <= empty:
            raise Failure("Nothing was saved.")


def _compare(
    plan: Plan,
    name: str,
    crowds: Sequence[Crowd[V]],
    first_action: Callable[[V], None],
    action: Callable[[V], None],
    calm_tabs: int,
) -> Iterator[Row]:
    def row(pace: str, sample: Callable[[Crowd[V]], Usage]) -> Row:
        costs = pick(plan.alternate(crowds, sample, rounds=3), lambda usage: usage.microseconds)
        tabs = len(crowds[0].visitors)
        return Row(Table.SAVING, f"CPU per {name}, {tabs:,} tabs {pace}, µs", costs)

    yield row("in a closed loop", busy_round(plan, action))
    for crowd in crowds:
        crowd.grow(plan.scaled(calm_tabs) - len(crowd.visitors), first_action)
        crowd.server.settled_cpu_time()
    yield row("at one event a second each", calm_round(action))
