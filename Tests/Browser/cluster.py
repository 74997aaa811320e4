"""Redis and nginx, each run from a test's own folder on loopback."""

from __future__ import annotations

import shutil
import socket
import subprocess
import time
from pathlib import Path

from harness import PATIENCE

# The settings are those of docs/operations.md and docs/clusters.md. X-Node tells who answered.
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
  upstream nodes { NODES }
  server {
    listen 127.0.0.1:PORT;
    add_header X-Node $upstream_addr always;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    proxy_set_header X-Forwarded-Host $http_host;
    proxy_set_header X-Forwarded-Proto $scheme;
    client_max_body_size 8m;
    location PREFIX/ { proxy_pass http://nodes; }
    location PREFIX/_weft/transfer/ { proxy_pass http://nodes; proxy_next_upstream error http_404; }
    location /neighbour { default_type text/html; return 200 Hello; }
    location = /favicon.ico { return 204; }
  }
}
"""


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


def redis(folder: Path) -> Service:
    """A Redis that keeps nothing on disk, so it comes back empty."""
    port = free_port()
    flags = ("--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder))
    return Service(port, "redis-server", *flags)


def round_robin(
    folder: Path, ports: list[int], backup: int | None = None, prefix: str = ""
) -> Service:
    """An nginx that gives each request to the next of `ports`, or if none answers to `backup`."""
    port = free_port()
    nodes = " ".join(f"server 127.0.0.1:{node};" for node in ports)
    if backup:
        nodes += f" server 127.0.0.1:{backup} backup;"
    settings = NGINX.replace("NODES", nodes).replace("PORT", str(port)).replace("PREFIX", prefix)
    (folder / "nginx.conf").write_text(settings)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    return Service(port, program, "-p", f"{folder}/", "-c", "nginx.conf")
