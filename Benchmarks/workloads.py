"""The crowds that several sections use, each warmed up and settled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from load.crowd import Crowd, V
from load.server import Server
from load.tab import Preferences
from load.visitors import CounterVisitor, TableVisitor
from plan import Plan
from usage import Usage, measure

# Enough tabs that a closed loop keeps each below Weft's limit on events per second.
COUNTER_TABS = 200
TABLE_TABS = 20
CALM_COUNTERS, CALM_TABLES = 1_000, 100
# Blazor's cost for each event has stopped falling by then.
COUNTER_WARM_UP = 100_000
SELECT_WARM_UP = 3_000


@contextmanager
def counters(
    plan: Plan, server: Server, preferences: Preferences | None = None, tabs: int = COUNTER_TABS
) -> Iterator[Crowd[CounterVisitor]]:
    with Crowd(server, "/counter", CounterVisitor, preferences) as crowd:
        crowd.grow(tabs)
        crowd.closed_loop(CounterVisitor.add, events=plan.warm_up(server, COUNTER_WARM_UP))
        server.settled_cpu_time()
        yield crowd


@contextmanager
def tables(
    plan: Plan, server: Server, path: str, preferences: Preferences | None = None
) -> Iterator[Crowd[TableVisitor]]:
    """Tabs with 1,000 rows, ready to select."""
    with Crowd(server, path, TableVisitor, preferences) as crowd:
        crowd.grow(TABLE_TABS, TableVisitor.create)
        crowd.closed_loop(TableVisitor.select, events=plan.warm_up(server, SELECT_WARM_UP))
        server.settled_cpu_time()
        yield crowd


def calm_round(action: Callable[[V], None]) -> Callable[[Crowd[V]], Usage]:
    """Takes a sample at one event a second for each tab."""

    def sample(crowd: Crowd[V]) -> Usage:
        rate = len(crowd.visitors)
        return measure(crowd.server, lambda: len(crowd.paced(action, rate=rate, seconds=2)))

    return sample


def busy_round(plan: Plan, action: Callable[[V], None]) -> Callable[[Crowd[V]], Usage]:
    """Takes a sample of a closed loop."""

    def sample(crowd: Crowd[V]) -> Usage:
        usage = measure(crowd.server, lambda: crowd.closed_loop(action, seconds=plan.seconds))
        crowd.check()
        return usage

    return sample
