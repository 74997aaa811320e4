"""What a piece of work costs a server."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from load.server import Server


@dataclass(frozen=True)
class Usage:
    events: int
    seconds: float
    server_seconds: float
    client_seconds: float

    @property
    def microseconds(self) -> float:
        """The server's CPU time for each event."""
        return self.server_seconds / self.events * 1e6

    @property
    def rate(self) -> float:
        return self.events / self.seconds

    @property
    def client_percent(self) -> float:
        """The load client's share of one core."""
        return self.client_seconds / self.seconds * 100


def measure(server: Server, work: Callable[[], int]) -> Usage:
    """Runs `work`, which returns its number of events. The server must have settled before."""
    cpu, client, start = server.cpu_time(), time.process_time(), time.monotonic()
    events = work()
    seconds, client = time.monotonic() - start, time.process_time() - client
    return Usage(events, seconds, server.settled_cpu_time() - cpu, client)
