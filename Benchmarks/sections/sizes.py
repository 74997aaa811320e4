"""The bytes that Chromium sends, receives and loads. They are the same on every run."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from playwright.sync_api import Browser, Page, Response, WebSocket

from chromium import TablePage, chromium, open_live
from load.server import Server
from load.table_model import Button
from plan import Plan
from report import Row, Table

MOST_DOWN = {"create": 40_000, "update": 3_800, "select": 96, "swap": 64, "remove": 40, "clear": 40}
MOST_DOWN_FOR_COUNTER, MOST_UP, MOST_SCRIPT = 40, 24, 8192
SIGNALR_PING = b"\x02\x91\x06"
# For what follows an answer, such as its acknowledgement.
QUIET_MILLISECONDS = 300


@dataclass
class Traffic:
    """Payload bytes, before compression."""

    up: int = 0
    down: int = 0


class Meter:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._traffic = Traffic()
        page.on("websocket", self._watch)

    def during(self, action: Callable[[], object]) -> Traffic:
        self._page.wait_for_timeout(QUIET_MILLISECONDS)
        traffic = self._traffic = Traffic()
        action()
        self._page.wait_for_timeout(QUIET_MILLISECONDS)
        self._traffic = Traffic()
        return traffic

    def _watch(self, socket: WebSocket) -> None:
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, payload: str | bytes) -> None:
        self._traffic.up += _size(payload)

    def _received(self, payload: str | bytes) -> None:
        self._traffic.down += _size(payload)


def sizes(plan: Plan) -> Iterator[Row]:
    def row(name: str, figures: list[int], most: int) -> Row:
        return Row(Table.TARGETS, f"{name}, B", [[figure] for figure in figures], most)

    with plan.servers() as servers, chromium() as browser:
        clicks, scripts = zip(*(_counter(browser, server) for server in servers), strict=True)
        yield row("Payload down: counter", [each.down for each in clicks], MOST_DOWN_FOR_COUNTER)
        most_up = [each.up for each in clicks]
        for style, path in (("tuned", "/table"), ("plain", "/table/plain")):
            visits = [_table(browser, server, path) for server in servers]
            for name, most in MOST_DOWN.items():
                down = [visit[name].down for visit in visits]
                yield row(f"Payload down: {name}, {style}", down, most)
                most_up = list(map(max, most_up, (visit[name].up for visit in visits)))
    yield row("Payload up, with acknowledgements: the most for any of these", most_up, MOST_UP)
    yield row("All script that `/counter` loads, gzipped", list(scripts), MOST_SCRIPT)


def _counter(browser: Browser, server: Server) -> tuple[Traffic, int]:
    """The traffic of one click, and the size of the page's scripts."""
    with browser.new_page() as page:

        def add() -> None:
            page.click("#increment")
            page.wait_for_selector("#count:text-is('1')")

        responses: list[Response] = []
        page.on("response", lambda response: responses.append(response))
        meter = Meter(page)
        open_live(page, server, "/counter")
        traffic = meter.during(add)
        scripts = [each.body() for each in responses if each.request.resource_type == "script"]
        return traffic, sum(len(gzip.compress(script)) for script in scripts)


def _table(browser: Browser, server: Server, path: str) -> dict[str, Traffic]:
    with browser.new_page() as page:
        meter, table = Meter(page), TablePage(page)
        open_live(page, server, path)

        def press(button: Button) -> Traffic:
            return meter.during(partial(table.press, button))

        traffic = {"create": press(Button.CREATE), "update": press(Button.UPDATE)}
        # The select that counts has another row to deselect.
        table.select(499)
        traffic["select"] = meter.during(partial(table.select, 500))
        traffic["swap"] = press(Button.SWAP)
        traffic["remove"] = meter.during(partial(table.remove, 501))
        traffic["clear"] = press(Button.CLEAR)
        return traffic


def _size(payload: str | bytes) -> int:
    if isinstance(payload, str):
        return len(payload.encode())
    return 0 if payload == SIGNALR_PING else len(payload)
