"""How much the resident set grows for each idle tab."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from load.crowd import Crowd
from load.tab import Preferences
from plan import Plan
from report import Row, Table
from workloads import COUNTER, SELECT, SIGN_UP, WORKLOADS, Workload

# Each page's name and number of tabs, with the most KiB that a tab should take.
PAGES: list[tuple[str, Workload[Any], int, int | None]] = [
    ("A form of 16 fields", WORKLOADS["form16"], 500, None),
    ("`/form`", SIGN_UP, 500, 48),
    ("1,000 rows", SELECT, 100, 256),
    ("A counter", COUNTER, 4_000, 8),
]
IDLE_SECONDS = 20


def memory(plan: Plan) -> Iterator[Row]:
    """Each page on each server has a fresh process, and they all idle at once."""
    with ExitStack() as stack:

        def fill(workload: Workload[Any], tabs: int) -> Iterator[tuple[Crowd[Any], int]]:
            own = plan if workload.blazor_path != "" else plan.without_blazor()
            for server in stack.enter_context(own.servers(workload.program)):
                # Blazor holds far more with compression.
                wishes = Preferences(compresses=not server.compiles_as_it_runs)
                crowd = stack.enter_context(workload.crowd(server, wishes))
                # These come before the first reading, so that loading code is not counted.
                crowd.grow(max(tabs // 10, 10))
                crowd.volley(workload.action)
                server.settled_cpu_time()
                before = server.resident_bytes()
                crowd.grow(tabs)
                crowd.volley(workload.action)
                yield crowd, before

        filled = [list(fill(workload, plan.scaled(tabs))) for _, workload, tabs, _ in PAGES]
        Crowd.idle(plan.scaled(IDLE_SECONDS))
        for (name, workload, tabs, most), crowds in zip(PAGES, filled, strict=True):
            sizes = [crowd.server.resident_bytes() - before for crowd, before in crowds]
            yield Row(
                Table.MEMORY, name, [[size / plan.scaled(tabs) / 1024] for size in sizes], most
            )
            # A tab that had been dropped would have cost nothing.
            for crowd, _ in crowds:
                crowd.volley(workload.action)
