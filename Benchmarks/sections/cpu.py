"""The server's CPU time for one event."""

from collections.abc import Iterator

from load.crowd import Crowd
from load.tab import Preferences
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of, pick
from report import Ratio, Row, Table
from usage import measure
from workloads import TABLE_TABS, busy_round, counters, tables

CREATE_WARM_UP = 160


def counter(plan: Plan) -> Iterator[Row]:
    with plan.servers() as servers, all_of(counters(plan, each) for each in servers) as crowds:
        samples = plan.alternate(crowds, busy_round(plan, CounterVisitor.add))
    costs = pick(samples, lambda usage: usage.microseconds)
    yield Row(Table.TARGETS, "CPU per counter event, µs", costs, Ratio("1/3"))


def select(plan: Plan) -> Iterator[Row]:
    with plan.servers() as servers:

        def costs(*paths: str) -> list[list[float]]:
            pages = zip(servers, paths, strict=False)
            with all_of(tables(plan, server, path) for server, path in pages) as crowds:
                samples = plan.alternate(crowds, busy_round(plan, TableVisitor.select))
            return pick(samples, lambda usage: usage.microseconds)

        name = "CPU per select on 1,000 rows"
        yield Row(Table.TARGETS, f"{name}, tuned, µs", costs("/table", "/table"), Ratio("1/5"))
        plain = costs("/table/plain", "/table/plain")
        yield Row(Table.TARGETS, f"{name}, plain, µs", plain, Ratio("1/2"))
        if plan.blazor:
            components = costs("/table", "/table/components")
            yield Row(Table.OTHERS, f"{name}, Blazor's rows as components, µs", components)


def create(plan: Plan) -> Iterator[Row]:
    def sample(crowd: Crowd[TableVisitor]) -> float:
        crowd.volley(TableVisitor.clear)
        crowd.server.settled_cpu_time()
        return measure(crowd.server, lambda: crowd.volley(TableVisitor.create)).microseconds

    with plan.servers() as servers:

        def costs(preferences: Preferences, warm_up: int) -> list[list[float]]:
            pages = (Crowd(server, "/table", TableVisitor, preferences) for server in servers)
            with all_of(pages) as crowds:
                for crowd in crowds:
                    crowd.grow(TABLE_TABS)
                    events = plan.warm_up(crowd.server, warm_up)
                    crowd.closed_loop(TableVisitor.create, events=events)
                return plan.alternate(crowds, sample)

        name = "CPU to create 1,000 rows"
        yield Row(Table.TARGETS, f"{name}, µs", costs(Preferences(), CREATE_WARM_UP), Ratio("1/2"))
        compressed = costs(Preferences(compresses=True), TABLE_TABS)
        yield Row(Table.OTHERS, f"{name}, both compressing, µs", compressed)
