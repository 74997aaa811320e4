"""Measures Weft against Blazor Server or another commit, and prints the figures as Markdown."""

import argparse
import gc
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Error as BrowserError

from builds import blazor_app, products_of, release_products
from load.crowd import allow_descriptors
from load.failure import Failure
from plan import Plan
from report import PEER, Ratio, Row, markdown
from sections import (
    audience,
    browser,
    cpu,
    fallback,
    growth,
    memory,
    sizes,
    tls,
    trails,
    wire,
    writes,
)
from workloads import WORKLOADS

SECTIONS: dict[str, Callable[[Plan], Iterator[Row]]] = {
    **{name: partial(cpu.events, workload) for name, workload in WORKLOADS.items()},
    "create": cpu.create,
    "paint": cpu.paint,
    "open": cpu.opening,
    "memory": memory.memory,
    "wire": wire.wire,
    "writes": writes.writes,
    "script": sizes.script,
    "browser": browser.browser,
    "latency": audience.latency,
    "broadcast": audience.broadcast,
    "tls": tls.tls,
    "fallback": fallback.fallback,
    "trails": trails.trails,
    "growth": growth.growth,
    "appends": growth.appends,
}
DESCRIPTORS = 11_000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    names = ", ".join(SECTIONS)
    parser.add_argument("sections", nargs="*", type=str.lower, help=f"of {names}; by default all")
    parser.add_argument("--quick", action="store_true", help="fewer tabs, rounds and warm-ups")
    peer = parser.add_mutually_exclusive_group()
    peer.add_argument("--only", choices=["weft"], type=str.lower, help="leave out Blazor")
    peer.add_argument("--against", metavar="COMMIT", help="compare with this instead of Blazor")
    parser.add_argument("--built", type=Path, help="a folder that has Showcase and BenchSite")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {names}")
    return arguments


def describe(plan: Plan, seconds: float) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}"
    warning = " A quick run does not warm Blazor up, so its times mean little."
    return (
        f"Measured on {machine}, in {seconds / 60:.1f} minutes. "
        f"A figure is the median of its rounds, with the lowest and the highest."
        f"{warning if plan.is_quick and plan.blazor else ''}"
    )


def _without_peer_target(row: Row) -> Row:
    """The targets for ratios are against Blazor."""
    is_for_blazor = PEER in row.table.value and isinstance(row.target, Ratio)
    return replace(row, target=None) if is_for_blazor else row


def main() -> int:
    arguments = parse_arguments()
    allow_descriptors(DESCRIPTORS)
    blazor = None if arguments.only or arguments.against else blazor_app()
    others = products_of(arguments.against) if arguments.against else None
    products = arguments.built.resolve() if arguments.built else release_products("BenchSite")
    plan = Plan(products, blazor, others, arguments.quick)
    # Unwinding is what ends the servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A collection in the middle of a round would pass for the server's latency.
    gc.disable()

    rows: list[Row] = []
    failures: list[str] = []
    start = time.monotonic()
    for name in dict.fromkeys(arguments.sections or SECTIONS):
        print(f"[{time.monotonic() - start:3.0f} s] {name}", file=sys.stderr)
        try:
            # A section that fails has no figures, not even its first.
            found = list(SECTIONS[name](plan))
        except (Failure, OSError, BrowserError) as error:
            failures.append(f"The section `{name}` failed: {error}")
            print(failures[-1], file=sys.stderr)
            found = []
        if others:
            found = [_without_peer_target(row) for row in found]
        for row in found:
            print("       ", " | ".join(filter(None, row.cells())), file=sys.stderr)
        rows += found
        gc.collect()
    tables = markdown(rows, peer=arguments.against or "Blazor")
    print(describe(plan, time.monotonic() - start), tables, *failures, sep="\n\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
