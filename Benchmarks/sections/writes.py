"""The bytes of saved state that an event writes."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import mean
from typing import Any

from load.server import Server
from plan import Plan
from report import Row, Table
from workloads import SELECT, WORKLOADS, Workload

EVENTS = 8
# A change is saved within this many seconds.
SAVING_TIME = 0.4


def writes(plan: Plan) -> Iterator[Row]:
    for workload, most in (
        (SELECT, 500),
        (WORKLOADS["form64"], None),
        (WORKLOADS["todos20"], None),
    ):
        with plan.without_blazor().servers(workload.program) as servers:
            yield Row(Table.WRITES, workload.name, [[_bytes(s, workload)] for s in servers], most)


def _bytes(server: Server, workload: Workload[Any]) -> float:
    """Each value is sealed anew when it is written, so those that differ are those that were."""
    with workload.crowd(server) as crowd:
        crowd.grow(1)
        stored: list[set[bytes]] = []
        for _ in range(EVENTS + 1):
            crowd.volley(workload.action)
            time.sleep(SAVING_TIME)
            [path] = server.folder.rglob("*.sqlite")
            with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
                stored.append({value for (value,) in database.execute("SELECT value FROM cells")})
    return mean(sum(map(len, new - old)) for old, new in zip(stored, stored[1:], strict=False))
