"""Stands between a page and its socket, so that a test decides when each message passes."""

from __future__ import annotations

import json

from playwright.sync_api import Page, WebSocketRoute


def forget_session(page: Page) -> None:
    """Gives each later hello another tab's id, so that it finds neither session nor state."""
    page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        const message = JSON.parse(text);
        if (message[0] === "hello") message[7] = crypto.randomUUID();
        send.call(this, JSON.stringify(message));
      };
    }""")


class Relay:
    """Install it before the page loads. `up` and `down` list every message so far, parsed."""

    # Whether the page has no sockets. Then scripts/no-sockets.js holds and passes the messages.
    is_polled = False

    def __init__(self, page: Page, *, hold: bool = False) -> None:
        self.up: list[list] = []
        self.down: list[list] = []
        self._page = page
        self._held: list[str] | None = [] if hold else None
        if self.is_polled:
            page.expose_function("relayUp", lambda text: self.up.append(json.loads(text)))
            page.expose_function("relayDown", lambda text: self.down.append(json.loads(text)))
            return
        page.route_web_socket("**/_weft/socket", self._connect)

    def hold(self) -> None:
        """Delays frames from the server. Those that were being held are lost."""
        self._held = []
        if self.is_polled:
            self._page.evaluate("relay.held = []")

    def release(self) -> None:
        if self.is_polled:
            self._page.evaluate("""() => {
              for (const data of relay.held ?? []) relay.deliver({ data });
              relay.held = null;
            }""")
        held, self._held = self._held or [], None
        for message in held:
            self._client.send(message)

    def inject(self, frame: list) -> None:
        """Sends the page a frame that the server did not."""
        if self.is_polled:
            self._page.evaluate("(data) => relay.deliver({ data })", json.dumps(frame))
        else:
            self._client.send(json.dumps(frame))

    def cut(self) -> None:
        if self.is_polled:
            self._page.evaluate("relay.socket.onclose({ code: 1001 })")
        else:
            self._server.close()
            self._client.close(code=1001)

    def wait_for_frames(self, count: int) -> None:
        for _ in range(3000):
            if len(self.down) >= count:
                return
            self._page.wait_for_timeout(10)
        raise AssertionError(f"only {len(self.down)} of {count} frames came")

    def _connect(self, client: WebSocketRoute) -> None:
        self._client, self._server = client, client.connect_to_server()
        self._client.on_message(self._from_page)
        self._server.on_message(self._from_server)

    def _from_page(self, message: str) -> None:
        self.up.append(json.loads(message))
        self._server.send(message)

    def _from_server(self, message: str) -> None:
        self.down.append(json.loads(message))
        if self._held is None:
            self._client.send(message)
        else:
            self._held.append(message)
