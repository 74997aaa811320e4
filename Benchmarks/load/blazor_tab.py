"""Speaks Blazor Server's protocol as its client does: MessagePack invocations over SignalR."""

import json
import re
from contextlib import closing
from typing import Any

import msgpack

from load.blazor_document import Batch, BlazorDocument, read_varint
from load.failure import Failure, expect
from load.requests import fetch, read_response, send_request
from load.stream import Address, Stream
from load.tab import Node, Preferences, Tab
from load.websocket import BINARY, WebSocket

INVOCATION, COMPLETION, PING = 1, 3, 6
CLICK = (
    '[{"eventHandlerId":%d,"eventName":"click","eventFieldInfo":null},{"detail":1,"screenX":706,'
    '"screenY":553,"clientX":696,"clientY":456,"offsetX":57,"offsetY":22,"pageX":696,"pageY":456,'
    '"movementX":0,"movementY":0,"button":0,"buttons":0,"ctrlKey":false,"shiftKey":false,'
    '"altKey":false,"metaKey":false,"type":"click"}]'
)


class BlazorTab(Tab):
    def __init__(self, address: Address, path: str, preferences: Preferences) -> None:
        with closing(Stream(address)) as stream:
            page = fetch(stream, path)
            headers = {"Content-Length": "0", "Cookie": page.cookies}
            send_request(stream, "POST", "/_blazor/negotiate?negotiateVersion=1", headers)
            token = json.loads(read_response(stream).body)["connectionToken"]
        comments = re.search(r"(?s)<!--Blazor:(.*?)-->.*Component-State:(.*?)-->", page.body)
        if not comments:
            raise Failure("First paint has no component.")
        marker, state = json.loads(comments[1]), comments[2]

        target = f"/_blazor?id={token}"
        self.socket = WebSocket(address, target, page.cookies, preferences.compresses)
        self.socket.send(b'{"protocol":"blazorpack","version":1}\x1e')
        expect("The answer to a handshake", self.socket.receive(), b"{}\x1e")

        self._document = BlazorDocument()
        self.root = self._document.root
        self._unread = b""
        self._calls = 0
        origin = address.origin
        self._invoke("StartCircuit", f"{origin}/", origin + path, "[]", state, reply_to="0")
        operation = {"type": "add", "ssrComponentId": 1, "marker": marker}
        components = json.dumps({"batchId": 1, "operations": [operation]})
        self._invoke("UpdateRootComponents", components, state)
        self.is_answered = False
        self.wait()

    def click(self, node: Node) -> None:
        self._dispatch(CLICK % node.address)

    def type(self, field: Node, text: str) -> None:
        self._change(field, "input", text)

    def tick(self, box: Node, is_on: bool) -> None:
        self._change(box, "change", is_on)

    def enter(self, form: Node, text: str) -> None:
        self._change(form.children[0], "change", text)

    def _change(self, field: Node, name: str, value: str | bool) -> None:
        event = {"eventHandlerId": field.address, "eventName": name, "eventFieldInfo": None}
        self._dispatch(json.dumps([event, {"value": value}]))

    def _dispatch(self, event: str) -> None:
        self._calls += 1
        self.is_answered = False
        call = str(self._calls)
        self._invoke("BeginInvokeDotNetFromJS", call, None, "DispatchEventAsync", 1, event)

    def read(self) -> None:
        # SignalR's messages need not line up with the socket's.
        data = self._unread + self.socket.receive()
        while len(data) > 2:
            length, start = read_varint(data, 0)
            if len(data) < start + length:
                break
            self._handle(msgpack.unpackb(data[start : start + length]))
            data = data[start + length :]
        self._unread = data

    def _handle(self, message: list[Any]) -> None:
        if message[0] in (COMPLETION, PING):
            return
        match message[3:5]:
            case ["JS.RenderBatch", [number, batch]]:
                self._document.apply(Batch(batch))
                self._invoke("OnRenderCompleted", number, None)
                self.is_answered = True
            case ["JS.BeginInvokeJS", [call, *_]]:
                self._invoke("EndInvokeJSFromDotNet", call, True, f"[{call},true,null]")
            case ["JS.EndInvokeDotNet", [_, True, _]]:
                pass
            case ["JS.AttachComponent" | "JS.EndUpdateRootComponents", _]:
                pass
            case _:
                raise Failure(f"Blazor sent {message!r:.200}.")

    def _invoke(self, method: str, *arguments: object, reply_to: str | None = None) -> None:
        body = msgpack.packb([INVOCATION, {}, reply_to, method, arguments])
        # Nothing that is sent here has a length of more than fourteen bits.
        high, low = divmod(len(body), 0x80)
        assert isinstance(self.socket, WebSocket), "Blazor is measured on a socket only."
        self.socket.send(bytes((low | 0x80, high) if high else (low,)) + body, BINARY)
