"""Speaks Weft's protocol as its client does."""

import json
import re
import secrets
from contextlib import closing

from load.failure import Failure, expect
from load.polling import PolledSocket
from load.requests import fetch
from load.stream import Address, Stream
from load.tab import Node, Preferences, Tab
from load.websocket import WebSocket
from load.weft_document import EPOCH, WeftDocument

ADOPT = 0
ACKNOWLEDGE_EVERY = 16
ACKNOWLEDGE_LENGTH = 4096

_decode = json.JSONDecoder().raw_decode


class WeftTab(Tab):
    def __init__(self, address: Address, path: str, preferences: Preferences) -> None:
        with closing(Stream(address)) as stream:
            page = fetch(stream, path)
        script = _search(r'src="/_weft/(client[^"]*)"', page.body)
        token, digest, shape = (
            _search(f'data-{name}="([^"]*)"', page.body) for name in ("token", "digest", "shape")
        )
        _, count, *splits = map(int, shape.split(","))
        self._document = WeftDocument(_search(r"(?s)<body[^>]*>(.*)</body>", page.body), *splits)
        expect("The number of nodes", self._document.last_id, count)

        cookies = page.cookies if preferences.keeps_cookies else ""
        self.socket = (
            WebSocket(address, "/_weft/socket", cookies, preferences.compresses)
            if preferences.has_sockets
            else PolledSocket(address, cookies)
        )
        self._may_rebuild = not cookies
        self._event = self._frame = self._acknowledged = 0
        place = [script, secrets.token_hex(20), "", 1, 0, 0, 0, 0]
        self.socket.send(json.dumps(["hello", 1, token, path, True, digest, *place]).encode())
        self.is_answered = False
        self.wait()
        self.root = self._document.root

    def click(self, node: Node) -> None:
        self._send(node, b"")

    def type(self, field: Node, text: str) -> None:
        self._send(field, b',"input",%s' % json.dumps(text).encode())

    def tick(self, box: Node, is_on: bool) -> None:
        self._send(box, b',"change","on"' if is_on else b',"change"')

    def enter(self, form: Node, text: str) -> None:
        pair = json.dumps([form.children[0].attributes["name"], text])
        self._send(form, b',"submit",%s' % pair[1:-1].encode())

    def _send(self, node: Node, rest: bytes) -> None:
        self._event += 1
        self._acknowledged = self._frame
        self.is_answered = False
        self.socket.send(b"[%d,%d,%d%s]" % (self._event, self._frame, node.address, rest))

    def read(self) -> None:
        message = self.socket.receive()
        if not message:
            return
        number, event, *operations = _decode(message.decode())[0]
        self._frame += 1
        expect("A frame's number", number, self._frame)
        if operations and operations[0][0] == EPOCH and operations[0][2] != ADOPT:
            if not self._may_rebuild:
                raise Failure("A socket did not get the session of its first paint.")
            self._document = WeftDocument("")
        self._document.apply(operations)
        self.is_answered = event == self._event
        if number - self._acknowledged >= ACKNOWLEDGE_EVERY or len(message) >= ACKNOWLEDGE_LENGTH:
            self._acknowledged = number
            self.socket.send(b"[%d]" % number)

    def close(self) -> None:
        self.socket.send(b'["bye"]')
        super().close()


def _search(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    if not match:
        raise Failure(f"First paint has nothing like {pattern}.")
    return match[1]
