"""The time from a click to its change in the DOM, in Chromium."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from playwright.sync_api import Browser

from chromium import TablePage, chromium, open_live
from load.crowd import Crowd
from load.server import Server
from load.tab import Preferences
from load.table_model import Button
from load.visitors import TableVisitor
from plan import Plan, all_of, pick
from report import Ratio, Row, Table
from workloads import COUNTER

WARM_UP_TABS = 10


def browser(plan: Plan) -> Iterator[Row]:
    with plan.servers() as servers, chromium() as instance:
        for server in servers:
            _warm_up(plan, server)
        compare = partial(_compare, plan, instance, servers)
        yield from compare("/table", "tuned", _thousand_rows, rounds=7)
        yield from compare("/table/plain", "plain", _thousand_rows, rounds=5)
        yield from compare("/table", "tuned", _ten_thousand_rows, rounds=3)


def _compare(
    plan: Plan,
    instance: Browser,
    servers: list[Server],
    path: str,
    style: str,
    visit: Callable[[TablePage], dict[str, float]],
    rounds: int,
) -> Iterator[Row]:
    with all_of(instance.new_page() for _ in servers) as pages:
        for page, server in zip(pages, servers, strict=True):
            open_live(page, server, path)
        tables = [TablePage(page) for page in pages]
        # The first visit warms up the browser's compiler, and loads what is loaded on demand.
        for table in tables:
            _thousand_rows(table)
        samples = plan.alternate(tables, visit, rounds)
    for name in samples[0][0]:
        target = Ratio("0.6" if name.startswith("create") else "1")
        times = pick(samples, itemgetter(name))
        yield Row(Table.OTHERS, f"Click to DOM: {name}, {style}, ms", times, target)


def _thousand_rows(table: TablePage) -> dict[str, float]:
    return {
        "create 1,000 rows": table.press(Button.CREATE),
        "replace them": table.press(Button.CREATE),
        "update every tenth": table.press(Button.UPDATE),
        "select": table.select(4),
        "swap": table.press(Button.SWAP),
        "remove": table.remove(3),
        "reverse": table.press(Button.REVERSE),
        "shuffle": table.press(Button.SHUFFLE),
        "append 1,000": table.press(Button.APPEND),
        "clear 2,000": table.press(Button.CLEAR),
    }


def _ten_thousand_rows(table: TablePage) -> dict[str, float]:
    return {
        "create 10,000 rows": table.press(Button.CREATE_LOTS),
        "clear 10,000": table.press(Button.CLEAR),
    }


def _warm_up(plan: Plan, server: Server) -> None:
    """A browser alone would never send enough for .NET to optimise the code that answers it."""
    with COUNTER.warm_crowd(plan, server):
        pass
    for path in ("/table", "/table/plain"):
        with Crowd(server, path, TableVisitor, Preferences(compresses=True)) as crowd:
            crowd.grow(plan.scaled(WARM_UP_TABS), TableVisitor.create)
            crowd.closed_loop(TableVisitor.select, events=plan.warm_up(server, 500))
            crowd.volley(TableVisitor.remove)
            for button in Button:
                if button is not Button.CREATE_LOTS:
                    crowd.volley(partial(TableVisitor.press, button=button))
