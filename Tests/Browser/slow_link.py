"""A TCP relay on loopback that delays every byte, as a slow network does."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time

from harness import Server


class SlowLink:
    """Serves `server` at `url`, with a round trip of `round_trip` seconds, to any browser.

    New connections go to `port`, which is that of `server` at first. `upgrades` says what becomes
    of a WebSocket's handshake: it may "pass", or the link may "refuse" it or "stall".
    """

    def __init__(self, server: Server, round_trip: float = 0.3, upgrades: str = "pass") -> None:
        self.upgrades = upgrades
        self.port = server.port
        self._delay = round_trip / 2
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        # Playwright already runs a loop on this thread.
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = asyncio.run_coroutine_threadsafe(
            asyncio.start_server(self._serve, "127.0.0.1", 0), self._loop
        ).result()
        self.url: str = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def cut(self) -> None:
        """Drops every open connection, with whatever is in flight."""
        asyncio.run_coroutine_threadsafe(self._drop_all(), self._loop).result()

    def __enter__(self) -> SlowLink:
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _drop_all(self) -> None:
        for writer in self._writers:
            writer.transport.abort()

    async def _close(self) -> None:
        self._listener.close()
        await self._drop_all()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers = {writer}
        with contextlib.suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            writers.add(to_server)
            self._writers |= writers
            if self._listener.is_serving():
                await asyncio.gather(self._pipe(reader, to_server), self._pipe(from_server, writer))
        self._writers -= writers
        for each in writers:
            each.close()

    async def _pipe(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def read() -> None:
            with contextlib.suppress(OSError):
                while data := await reader.read(1 << 16):
                    if self.upgrades != "pass" and b"\r\nUpgrade: websocket" in data:
                        if self.upgrades == "refuse":
                            break
                        continue
                    queue.put_nowait((time.monotonic() + self._delay, data))
            queue.put_nowait((0, b""))

        reading = asyncio.create_task(read())
        while (piece := await queue.get())[1] and not writer.is_closing():
            await asyncio.sleep(piece[0] - time.monotonic())
            writer.write(piece[1])
        writer.close()
        await reading
