"""Weft's fallback over HTTP: one connection keeps a poll waiting, and another sends."""

from load.failure import Failure
from load.requests import read_response, send_request
from load.stream import Address, Stream


class PolledSocket:
    def __init__(self, address: Address, cookies: str) -> None:
        self.stream = Stream(address)
        self._sender = Stream(address)
        self._headers = {"Origin": address.origin, "Cookie": cookies}
        self._target = ""
        self._sent = self._received = 0
        self._unread: list[str] = []
        self._is_confirmed = True

    def send(self, payload: bytes) -> None:
        if not self._sent:
            self._post(self.stream, "/_weft/poll", payload)
        else:
            if not self._is_confirmed:
                read_response(self._sender, status=204)
            self._post(self._sender, f"{self._target}?send={self._sent}", payload)
            self._is_confirmed = False
        self._sent += 1

    def receive(self) -> bytes:
        """Waits for a message. It is empty if the poll has ended with none."""
        if not self._unread:
            self._unread = read_response(self.stream).body.splitlines()
            self._target = self._target or f"/_weft/poll/{self._unread.pop(0)}"
            self._received += len(self._unread)
            self._post(self.stream, f"{self._target}?from={self._received}&wait=1", b"")
        message = self._unread.pop(0) if self._unread else ""
        if message.startswith("{"):
            raise Failure(f"The server closed a link: {message}")
        return message.encode()

    def close(self) -> None:
        self.stream.close()
        self._sender.close()

    def _post(self, stream: Stream, target: str, body: bytes) -> None:
        headers = {**self._headers, "Content-Length": str(len(body))}
        send_request(stream, "POST", target, headers, body)
