"""A WebSocket client (RFC 6455), with permessage-deflate (RFC 7692) on request."""

import base64
import os
import zlib

from load.failure import Failure
from load.requests import read_response, send_request
from load.stream import Address, Stream

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
FINAL, COMPRESSED, MASKED = 0x80, 0x40, 0x80
DEFLATE_TAIL = b"\0\0\xff\xff"
# The server unmasks all the same, and the client is spared the work.
MASK = bytes(4)


class WebSocket:
    def __init__(self, address: Address, target: str, cookies: str, compresses: bool) -> None:
        self.stream = Stream(address)
        offer = "permessage-deflate; client_max_window_bits" if compresses else ""
        headers = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Origin": address.origin,
            "Cookie": cookies,
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            "Sec-WebSocket-Extensions": offer,
        }
        send_request(self.stream, "GET", target, headers)
        response = read_response(self.stream, status=101)
        if compresses and "sec-websocket-extensions" not in response.headers:
            raise Failure("The server declined compression.")
        self._inflater = zlib.decompressobj(-15) if compresses else None

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        # Chromium compresses every message, however short.
        if self._inflater and kind in (TEXT, BINARY):
            deflater = zlib.compressobj(wbits=-9, memLevel=1)
            payload = deflater.compress(payload) + deflater.flush(zlib.Z_SYNC_FLUSH)
            payload, kind = payload.removesuffix(DEFLATE_TAIL), kind | COMPRESSED
        if len(payload) < 126:
            head = bytes((FINAL | kind, MASKED | len(payload)))
        else:
            head = bytes((FINAL | kind, MASKED | 126)) + len(payload).to_bytes(2, "big")
        self.stream.socket.sendall(head + MASK + payload)

    def receive(self) -> bytes:
        """Waits for a message. It is empty if only a ping came."""
        first, message = self._read_frame()
        if first == FINAL | PING:
            return b""
        flags = first
        while not flags & FINAL or flags == FINAL | PING:
            flags, payload = self._read_frame()
            message += payload
        if self._inflater and first & COMPRESSED:
            return self._inflater.decompress(message + DEFLATE_TAIL)
        return message

    def close(self) -> None:
        self.send((1001).to_bytes(2, "big"), CLOSE)
        self.stream.close()

    def _read_frame(self) -> tuple[int, bytes]:
        flags, length = self.stream.read(2)
        if length >= 126:
            length = int.from_bytes(self.stream.read(2 if length == 126 else 8), "big")
        payload = self.stream.read(length)
        if flags == FINAL | CLOSE:
            code = int.from_bytes(payload[:2], "big")
            raise Failure(f"The server closed a socket: {code} {payload[2:].decode()}")
        if flags == FINAL | PING:
            self.send(payload, PONG)
            return flags, b""
        return flags, payload
