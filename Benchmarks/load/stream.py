"""Buffered connections to a server on loopback."""

import socket
import ssl
import struct
from dataclasses import dataclass

from load.failure import Failure

HOST = "127.0.0.1"

# Seconds after which a server counts as hung.
PATIENCE = 60


@dataclass(frozen=True)
class Address:
    port: int
    tls: ssl.SSLContext | None = None

    @property
    def host(self) -> str:
        return f"{HOST}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{'https' if self.tls else 'http'}://{self.host}"


class Stream:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect((HOST, address.port))
        if address.tls:
            self.socket = address.tls.wrap_socket(self.socket, server_hostname=HOST)
        self.unread = b""
        self.received_count = 0

    def read(self, count: int) -> bytes:
        while len(self.unread) < count:
            self._fill()
        data, self.unread = self.unread[:count], self.unread[count:]
        return data

    def read_until(self, end: bytes) -> bytes:
        while end not in self.unread:
            self._fill()
        data, _, self.unread = self.unread.partition(end)
        return data

    def close(self) -> None:
        self.socket.close()

    def cut(self) -> None:
        """Resets the connection, as a browser that crashes does."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.close()

    def _fill(self) -> None:
        data = self.socket.recv(1 << 16)
        if not data:
            raise Failure("The server closed a connection.")
        self.unread += data
        self.received_count += len(data)
