"""Weft with TLS and without."""

import ssl
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from load.crowd import Crowd
from load.server import Server, start_weft
from load.stream import HOST
from load.visitors import CounterVisitor
from plan import Plan, all_of, pick
from report import Row, Table
from workloads import COUNTER

TABS = 1_000


def tls(plan: Plan) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        certificate, key = _make_certificate(Path(folder))
        context = ssl.create_default_context(cafile=certificate)

        def start(is_secure: bool) -> AbstractContextManager[Server]:
            flags = ("--tls-cert", certificate, "--tls-key", key) if is_secure else ()
            return start_weft(plan.showcase, *flags, tls=context if is_secure else None)

        with (
            all_of(map(start, (True, False))) as servers,
            all_of(COUNTER.warm_crowd(plan, server) for server in servers) as crowds,
        ):
            events = plan.alternate(crowds, lambda crowd: COUNTER.busy_round(plan, crowd))
        visits = plan.alternate((True, False), lambda flag: _open(plan, start(flag)), rounds=3)

    yield Row(Table.TLS, "CPU per counter event, µs", pick(events, lambda each: each.microseconds))
    name = "CPU to open a tab and click once, two connections, µs"
    yield Row(Table.TLS, name, pick(visits, lambda each: each[0]))
    name = f"Memory per idle counter tab, {plan.scaled(TABS):,} tabs, KiB"
    yield Row(Table.TLS, name, pick(visits, lambda each: each[1]))


def _open(plan: Plan, starter: AbstractContextManager[Server]) -> tuple[float, float]:
    """The microseconds and kibibytes that each further tab costs."""
    tabs = plan.scaled(TABS)
    with starter as server, Crowd(server, "/counter", CounterVisitor) as crowd:
        crowd.grow(tabs // 5, CounterVisitor.add)
        cpu, size = server.settled_cpu_time(), server.resident_bytes()
        crowd.grow(tabs, CounterVisitor.add)
        cpu, size = server.settled_cpu_time() - cpu, server.resident_bytes() - size
    return cpu / tabs * 1e6, size / tabs / 1024


def _make_certificate(folder: Path) -> tuple[str, str]:
    certificate, key = str(folder / "certificate.pem"), str(folder / "key.pem")
    command = "openssl req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = ["-subj", "/CN=bench", "-addext", f"subjectAltName=IP:{HOST}"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return certificate, key
