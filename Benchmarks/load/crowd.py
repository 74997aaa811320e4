"""Many visitors on one page, and the ways in which they take turns."""

from __future__ import annotations

import math
import resource
import select
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from typing import Any, ClassVar, Generic, TypeVar

from load.failure import Failure
from load.server import Server
from load.stream import PATIENCE
from load.tab import Preferences, Tab
from load.visitors import Visitor

V = TypeVar("V", bound=Visitor)

OPENERS = 8
OPENING_BATCH = 250


def allow_descriptors(count: int) -> None:
    """Raises the limit on open files, for this process and the servers that it starts."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < count:
        raise SystemExit(f"This needs {count} open files, and `ulimit -Hn` allows {most}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Crowd(Generic[V]):
    """Its tabs are open until the end of a `with` block."""

    _open: ClassVar[list[Crowd[Any]]] = []

    def __init__(
        self,
        server: Server,
        path: str,
        visitor: Callable[[Tab], V],
        preferences: Preferences | None = None,
    ) -> None:
        wishes = preferences or Preferences()
        self.server = server
        self.visitors: list[V] = []
        self._arrive: Callable[[], V] = lambda: visitor(server.client(server.address, path, wishes))
        self._by_descriptor: dict[int, V] = {}
        self._poller = select.epoll()
        self._turns: Iterator[V] = iter(())

    def __enter__(self) -> Crowd[V]:
        self._open.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.remove(self)
        for visitor in self.visitors:
            # If the server has gone, that is the error to report.
            with suppress(OSError):
                visitor.tab.close()
        self._poller.close()

    @classmethod
    def idle(cls, seconds: float) -> None:
        """Answers the pings of every crowd, so that no server takes a waiting tab for dead."""
        deadline = time.monotonic() + seconds
        while True:
            for crowd in cls._open:
                while crowd.listen(0):
                    pass
            if time.monotonic() >= deadline:
                return
            time.sleep(0.1)

    def grow(self, count: int, first_action: Callable[[V], None] | None = None) -> None:
        """Opens `count` more tabs."""

        def arrive(_: int) -> V:
            visitor = self._arrive()
            if first_action:
                first_action(visitor)
            visitor.finish()
            return visitor

        with ThreadPoolExecutor(OPENERS) as pool:
            for start in range(0, count, OPENING_BATCH):
                for visitor in pool.map(arrive, range(count)[start : start + OPENING_BATCH]):
                    descriptor = visitor.tab.socket.stream.socket.fileno()
                    self._poller.register(descriptor, select.EPOLLIN)
                    self._by_descriptor[descriptor] = visitor
                    self.visitors.append(visitor)
                Crowd.idle(0)
        self._turns = cycle(self.visitors)

    def listen(self, seconds: float) -> list[V]:
        """Waits at most this long for messages, answers pings, and returns who heard something."""
        heard = [self._by_descriptor[descriptor] for descriptor, _ in self._poller.poll(seconds)]
        for visitor in heard:
            visitor.tab.read()
            while visitor.tab.socket.stream.unread:
                visitor.tab.read()
        return heard

    def volley(self, action: Callable[[V], None]) -> int:
        """Everybody acts once. Returns the number of events."""
        return self.closed_loop(action, events=len(self.visitors))

    def closed_loop(
        self, action: Callable[[V], None], *, seconds: float = math.inf, events: float = math.inf
    ) -> int:
        """Everybody acts again as soon as they have their answer. Returns the number of events."""
        deadline = time.monotonic() + seconds
        for visitor in self.visitors:
            action(visitor)
        sent = len(self.visitors)
        while sent < events and time.monotonic() < deadline:
            for visitor in self.visitors:
                visitor.finish()
                action(visitor)
            sent += len(self.visitors)
        for visitor in self.visitors:
            visitor.finish()
        return sent

    def paced(self, action: Callable[[V], None], *, rate: float, seconds: float) -> list[float]:
        """Visitors act in turn, `rate` times a second in all. Returns each event's latency."""
        start, total = time.monotonic(), round(rate * seconds)
        waiting: dict[V, float] = {}
        latencies: list[float] = []

        def finish(visitor: V) -> None:
            visitor.finish()
            latencies.append(time.monotonic() - waiting.pop(visitor))

        while len(latencies) < total:
            sent = len(latencies) + len(waiting)
            pause = start + sent / rate - time.monotonic() if sent < total else PATIENCE
            heard = self.listen(max(pause, 0))
            for visitor in heard:
                if visitor in waiting and visitor.tab.is_answered:
                    finish(visitor)
            if pause <= 0:
                visitor = next(self._turns)
                if visitor in waiting:
                    finish(visitor)
                # From when it was due, or a stall would hide the events that it holds up.
                waiting[visitor] = start + sent / rate
                action(visitor)
            elif time.monotonic() > start + seconds + PATIENCE:
                raise Failure(f"{len(waiting)} events got no answer.")
        return latencies

    def check(self) -> None:
        for visitor in self.visitors:
            visitor.check()
