"""How many events and first paints a server answers each second."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from statistics import median

from load.failure import Failure
from load.requests import read_response, send_request
from load.server import Server, start_weft
from load.stream import Stream
from load.visitors import CounterVisitor
from plan import Plan, all_of, pick
from report import Row, Table
from usage import Usage, measure
from workloads import busy_round, counters

CONNECTIONS = 32
PAINT_WARM_UP_SECONDS = 8
# The share of a core, in percent, above which the client may be what holds a rate down.
BUSY_CLIENT = 80


def loops(plan: Plan) -> Iterator[Row]:
    starters = (start_weft(plan.showcase, "--loops", count) for count in ("1", "2"))
    with all_of(starters) as servers, all_of(counters(plan, each) for each in servers) as crowds:
        one, two = plan.alternate(crowds, busy_round(plan, CounterVisitor.add))
    for name, samples in (("one loop", one), ("two loops", two)):
        yield _rate(f"Counter events per second, {name}", [samples])
        costs = pick([samples], lambda usage: usage.microseconds)
        yield Row(Table.OTHERS, f"CPU per counter event, {name}, µs", costs)


def paint(plan: Plan) -> Iterator[Row]:
    def sample(server: Server) -> Usage:
        return measure(server, lambda: _load_pages(server, plan.seconds))

    with plan.servers() as servers:
        for server in servers:
            _load_pages(server, plan.warm_up(server, PAINT_WARM_UP_SECONDS))
            server.settled_cpu_time()
        samples = plan.alternate(servers, sample)
    yield _rate("First paints per second", samples)
    costs = pick(samples, lambda usage: usage.microseconds)
    yield Row(Table.OTHERS, "CPU per first paint, µs", costs)


def _rate(name: str, samples: Sequence[Sequence[Usage]]) -> Row:
    shares = [median(column) for column in pick(samples, lambda usage: usage.client_percent)]
    bound = "bound by the load client, which" if max(shares) > BUSY_CLIENT else "the load client"
    note = f"{bound} took {' and '.join(f'{share:.0f}%' for share in shares)} of a core"
    return Row(Table.OTHERS, f"{name} ({note})", pick(samples, lambda usage: usage.rate))


def _load_pages(server: Server, seconds: float) -> int:
    """Asks for the counter as first visits do, and claims none. Returns how often."""
    deadline, count = time.monotonic() + seconds, 0
    with all_of(closing(Stream(server.address)) for _ in range(CONNECTIONS)) as streams:
        for stream in streams:
            send_request(stream, "GET", "/counter", {})
        goes_on = True
        while goes_on:
            goes_on = time.monotonic() < deadline
            for stream in streams:
                if '<output id="count">0</output>' not in read_response(stream).body:
                    raise Failure("First paint lacks the counter.")
                if goes_on:
                    send_request(stream, "GET", "/counter", {})
            count += CONNECTIONS
    return count
