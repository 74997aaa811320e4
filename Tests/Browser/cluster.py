"""Redis and nginx, each run from a test's own folder on loopback."""

from __future__ import annotations

import shutil
import socket
import subprocess
import time
from pathlib import Path

from harness import PATIENCE

DOCS = Path(__file__).resolve().parents[2] / "docs"

# This goes around the manual's settings.
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
  upstream nodes { NODES }
  MANUAL
}
"""

# X-Node tells who answered.
LOCATIONS = """
  add_header X-Node $upstream_addr always;
  location /neighbour { default_type text/html; return 200 Hello; }
  location = /favicon.ico { return 204; }
"""


def from_manual(page: str, language: str) -> str:
    """Returns the first block of code in this language."""
    return (DOCS / page).read_text().split(f"```{language}\n")[1].split("```")[0]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Service:
    """A program that listens on `port`, and can be killed and started again."""

    def __init__(self, port: int, *command: str) -> None:
        self.port = port
        self._command = command

    def start(self) -> None:
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"{self._command[0]} did not start.")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait(PATIENCE)

    def __enter__(self) -> Service:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


def redis(folder: Path, *options: str, port: int | None = None) -> Service:
    """A Redis that keeps nothing on disk, so it comes back empty."""
    port = port or free_port()
    own = folder / f"redis-{port}"
    own.mkdir()
    flags = ("--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(own))
    return Service(port, "redis-server", *flags, *options)


def round_robin(
    folder: Path,
    ports: list[int],
    backup: int | None = None,
    prefix: str = "",
    passes_sockets: bool = True,
) -> Service:
    """An nginx that gives each request to the next of `ports`, or if none answers to `backup`."""
    port = free_port()
    nodes = " ".join(f"server 127.0.0.1:{node};" for node in ports)
    if backup:
        nodes += f" server 127.0.0.1:{backup} backup;"
    manual = (
        from_manual("operations.md", "nginx")
        .replace("443 ssl", f"127.0.0.1:{port}")
        .replace("…", LOCATIONS)
        .replace("location / {", f"location {prefix}/ {{")
        .replace("http://127.0.0.1:8080", "http://nodes")
    )
    if not passes_sockets:
        manual = manual.replace("$http_upgrade", '""')
    settings = NGINX.replace("NODES", nodes).replace("MANUAL", manual)
    (folder / "nginx.conf").write_text(settings)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    return Service(port, program, "-p", f"{folder}/", "-c", "nginx.conf")
