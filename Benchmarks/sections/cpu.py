"""The server's CPU time for an event, a first paint and a visit."""

import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from load.crowd import Crowd
from load.failure import Failure
from load.requests import read_response, send_request
from load.server import Server
from load.stream import Stream
from load.tab import Preferences
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan, all_of, pick
from report import Ratio, Row, Table
from usage import Usage, measure
from workloads import COUNTER, Workload

TARGET = Ratio("1/2")
TABLE_TABS, CREATE_WARM_UP = 20, 160
CONNECTIONS, PAINT_WARM_UP_SECONDS = 32, 6
VISITS = 300
# Each page's program, whether Blazor has it too, and a text that it has to show.
PAINTED = {
    "/counter": ("Showcase", True, '<output id="count">0</output>'),
    "/form": ("Showcase", False, "Sign up"),
    "/form/16": ("BenchSite", True, 'id="notes0"'),
    "/gallery": ("Showcase", False, "weft-button"),
    "/orders": ("BenchSite", True, "Order 19"),
}


def _row(name: str, samples: list[list[Usage]]) -> Row:
    return Row(Table.CPU, name, pick(samples, lambda usage: usage.microseconds), TARGET)


def events(workload: Workload[Any], plan: Plan) -> Iterator[Row]:
    plan = plan if workload.blazor_path != "" else plan.without_blazor()
    with (
        plan.servers(workload.program) as servers,
        all_of(workload.warm_crowd(plan, server) for server in servers) as crowds,
    ):
        calm = plan.alternate(crowds, workload.calm_round, rounds=3)
        busy = plan.alternate(crowds, partial(workload.busy_round, plan), rounds=3)
    yield _row(f"{workload.name}, {workload.pace} a second", calm)
    yield _row(f"{workload.name}, closed loop", busy)


def create(plan: Plan) -> Iterator[Row]:
    def sample(crowd: Crowd[TableVisitor]) -> Usage:
        crowd.volley(TableVisitor.clear)
        crowd.server.settled_cpu_time()
        return measure(crowd.server, lambda: crowd.volley(TableVisitor.create))

    with plan.servers() as servers:
        for name, compresses in (("neither compressing", False), ("both compressing", True)):
            wishes = Preferences(compresses=compresses)
            with all_of(Crowd(each, "/table", TableVisitor, wishes) for each in servers) as crowds:
                for crowd in crowds:
                    crowd.grow(TABLE_TABS)
                    count = plan.warm_up(crowd.server, CREATE_WARM_UP)
                    crowd.closed_loop(TableVisitor.create, events=count)
                yield _row(f"Create 1,000 rows, {name}", plan.alternate(crowds, sample))


def paint(whole_plan: Plan) -> Iterator[Row]:
    for path, (program, has_peer, text) in PAINTED.items():
        plan = whole_plan if has_peer else whole_plan.without_blazor()
        with plan.servers(program) as servers:
            for server in servers:
                _paint(path, text, plan.warm_up(server, PAINT_WARM_UP_SECONDS), server)
            samples = plan.alternate(servers, partial(_paint, path, text, plan.seconds), rounds=3)
        yield _row(f"First paint of `{path}`", samples)


def _paint(path: str, text: str, seconds: float, server: Server) -> Usage:
    """Asks for a page as first visits do, and claims none."""

    def load() -> int:
        deadline, count = time.monotonic() + seconds, 0
        with all_of(closing(Stream(server.address)) for _ in range(CONNECTIONS)) as streams:
            for stream in streams:
                send_request(stream, "GET", path, {})
            goes_on = True
            while goes_on:
                goes_on = time.monotonic() < deadline
                for stream in streams:
                    if text not in read_response(stream).body:
                        raise Failure(f"First paint lacks {text}.")
                    if goes_on:
                        send_request(stream, "GET", path, {})
                count += CONNECTIONS
        return count

    return measure(server, load)


def opening(plan: Plan) -> Iterator[Row]:
    def sample(crowd: Crowd[CounterVisitor]) -> Usage:
        def arrive() -> int:
            crowd.grow(VISITS, CounterVisitor.add)
            return VISITS

        return measure(crowd.server, arrive)

    with plan.servers() as servers, all_of(COUNTER.crowd(each) for each in servers) as crowds:
        for crowd in crowds:
            crowd.grow(plan.warm_up(crowd.server, 2_000), CounterVisitor.add)
            crowd.server.settled_cpu_time()
        yield _row("Open a tab and click", plan.alternate(crowds, sample, rounds=3))
