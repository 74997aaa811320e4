"""The little HTTP/1.1 that a visit takes. `http.client` would cost more than the server does."""

from dataclasses import dataclass

from load.failure import expect
from load.stream import Stream


@dataclass(frozen=True)
class Response:
    headers: dict[str, str]
    # As a Cookie header gives them back.
    cookies: str
    body: str


def send_request(
    stream: Stream, method: str, target: str, headers: dict[str, str], body: bytes = b""
) -> None:
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    head = f"{method} {target} HTTP/1.1\r\nHost: {stream.address.host}\r\n{fields}\r\n"
    stream.socket.sendall(head.encode() + body)


def read_response(stream: Stream, status: int = 200) -> Response:
    first, *lines = stream.read_until(b"\r\n\r\n").decode().split("\r\n")
    expect("A response's status", int(first.split()[1]), status)
    fields = [line.partition(": ") for line in lines]
    headers = {name.lower(): value for name, _, value in fields}
    cookies = [value.partition(";")[0] for name, _, value in fields if name.lower() == "set-cookie"]
    if headers.get("transfer-encoding") == "chunked":
        body = _read_chunks(stream)
    else:
        body = stream.read(int(headers.get("content-length", 0)))
    return Response(headers, "; ".join(cookies), body.decode())


def fetch(stream: Stream, target: str) -> Response:
    send_request(stream, "GET", target, {})
    return read_response(stream)


def _read_chunks(stream: Stream) -> bytes:
    body = b""
    while size := int(stream.read_until(b"\r\n"), 16):
        body += stream.read(size + 2)[:size]
    stream.read(2)
    return body
