"""Weft's CPU time with 10,000 rows and with 1,000."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from load.crowd import Crowd
from load.server import start_weft
from load.table_model import Button
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of, pick
from report import Ratio, Row, Table
from usage import measure

SIZES = (Button.CREATE_LOTS, Button.CREATE)
TABS = 4
# Few enough that no tab meets the limit on events per second.
TOGGLES_PER_TAB = 500


def growth(plan: Plan) -> Iterator[Row]:
    with all_of(start_weft(plan.showcase) for _ in SIZES) as servers:
        with all_of(Crowd(server, "/table", TableVisitor) for server in servers) as crowds:
            sized = list(zip(crowds, SIZES, strict=True))
            for crowd, size in sized:
                crowd.grow(TABS)
                _bulk_changes(crowd, size)
            changes = plan.alternate(sized, lambda each: _bulk_changes(*each))
        for name in changes[0][0]:
            costs = pick(changes, itemgetter(name))
            yield Row(Table.GROWTH, f"CPU to {name}, µs", costs, Ratio("12"))

        with all_of(Crowd(server, "/table/stateful", TableVisitor) for server in servers) as crowds:
            for crowd, size in zip(crowds, SIZES, strict=True):
                crowd.grow(TABS, partial(TableVisitor.press, button=size))
                _toggles(crowd)
            toggles = plan.alternate(crowds, _toggles)
        # The same, but for the noise of the measurement.
        yield Row(Table.GROWTH, "CPU to change one row's own state, µs", toggles, Ratio("1.2"))


def appends(plan: Plan) -> Iterator[Row]:
    def sample(count: int) -> float:
        def press(visitor: CounterVisitor) -> None:
            visitor.press(visitor.tab.root.find(f"append{count}"))

        return measure(server, lambda: crowd.volley(press)).microseconds

    with (
        start_weft(plan.products / "BenchSite") as server,
        Crowd(server, "/growth", CounterVisitor) as crowd,
    ):
        crowd.grow(TABS)
        costs = plan.alternate((20_000, 10_000), sample)
    yield Row(Table.APPENDS, "CPU to append to a `@State` array, µs", costs, Ratio("2.2"))


def _bulk_changes(crowd: Crowd[TableVisitor], size: Button) -> dict[str, float]:
    def cost(button: Button) -> float:
        press = partial(TableVisitor.press, button=button)
        return measure(crowd.server, lambda: crowd.volley(press)).microseconds

    return {
        "create": cost(size),
        "reverse": cost(Button.REVERSE),
        "shuffle": cost(Button.SHUFFLE),
        "clear": cost(Button.CLEAR),
    }


def _toggles(crowd: Crowd[TableVisitor]) -> float:
    events = TABS * TOGGLES_PER_TAB
    usage = measure(crowd.server, lambda: crowd.closed_loop(TableVisitor.toggle, events=events))
    crowd.check()
    return usage.microseconds
