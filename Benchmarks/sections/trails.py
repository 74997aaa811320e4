"""What `--record-failures` adds to an event."""

from collections.abc import Iterator
from typing import Any

from load.server import start_weft
from plan import Plan, all_of, pick
from report import Ratio, Row, Table
from workloads import COUNTER, SELECT, SIGN_UP, Workload

MEASURED: list[Workload[Any]] = [COUNTER, SIGN_UP, SELECT]


def trails(plan: Plan) -> Iterator[Row]:
    for workload in MEASURED:
        starters = [start_weft(plan.showcase, *flags) for flags in (("--record-failures", "f"), ())]
        with (
            all_of(starters) as servers,
            all_of(workload.warm_crowd(plan, server) for server in servers) as crowds,
        ):
            samples = plan.alternate(crowds, workload.calm_round)
        name = f"{workload.name}, {workload.pace} a second, µs"
        yield Row(Table.TRAILS, name, pick(samples, lambda each: each.microseconds), Ratio("1.1"))
