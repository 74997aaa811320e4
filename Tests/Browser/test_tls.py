"""An app that serves HTTPS itself: its certificate, its files and a live page."""

import contextlib
import shutil
import signal
import socket
import ssl
import subprocess
import time

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, PRODUCTS, Server, open_live


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    """A root, an intermediate, and the chains `first` and `second` below them."""
    folder = tmp_path_factory.mktemp("pem")

    def openssl(command):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)

    def issue(name, issuer, extension):
        signer = f"-CA {issuer}.crt -CAkey {issuer}.key" if issuer else ""
        openssl(
            f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} "
            f"-keyout {name}.key -out {name}.crt -addext {extension} {signer}"
        )

    issue("root", None, "keyUsage=keyCertSign")
    issue("middle", "root", "keyUsage=keyCertSign")
    for name in ["first", "second"]:
        issue(name, "middle", "subjectAltName=IP:127.0.0.1")
        with (folder / f"{name}.crt").open("a") as chain:
            chain.write((folder / "middle.crt").read_text())
    openssl("pkey -in first.key -aes128 -passout pass:secret -out locked.key")
    openssl("genpkey -algorithm ed25519 -out other-kind.key")
    (folder / "empty.pem").touch()
    return folder


@contextlib.contextmanager
def connect(server, pem, version=ssl.TLSVersion.TLSv1_3):
    """Trusts only the root, so the server has to send its chain."""
    context = ssl.create_default_context(cafile=pem / "root.crt")
    context.set_ciphers("DEFAULT:@SECLEVEL=0")
    context.minimum_version = context.maximum_version = version
    with (
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as plain,
        context.wrap_socket(plain, server_hostname="127.0.0.1") as connection,
    ):
        yield connection


def name_on(connection):
    """The name in the certificate of a connection that answers a request."""
    name = connection.getpeercert()["subject"][0][0][1]
    connection.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert connection.recv(1 << 16).startswith(b"HTTP/1.1 200")
    return name


def hang_up(server, until):
    server.process.send_signal(signal.SIGHUP)
    deadline = time.monotonic() + PATIENCE
    while until not in server.log():
        assert time.monotonic() < deadline, server.log()
        time.sleep(0.01)


@pytest.fixture(scope="module")
def secure(pem):
    flags = ["--tls-cert", pem / "first.crt", "--tls-key", pem / "first.key", "--loops", "3"]
    with Server("Counter", *flags) as server:
        yield server
    assert server.log() == ""


@pytest.mark.chromium_only
def test_a_page_is_live_over_wss_with_compression(browser, secure):
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        session, answers = context.new_cdp_session(page), []
        session.on("Network.webSocketHandshakeResponseReceived", lambda each: answers.append(each))
        session.send("Network.enable")
        with page.expect_websocket() as opened:
            open_live(page, secure.url)
        page.get_by_role("button").click()
        expect(page.locator("p")).to_have_text("Count: 1")
        assert opened.value.url.startswith("wss://127.0.0.1:")
        [answer] = answers
        assert "permessage-deflate" in answer["response"]["headers"]["Sec-WebSocket-Extensions"]


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
def test_versions_start_at_1_2(secure, pem):
    for version in [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3]:
        with connect(secure, pem, version) as connection:
            assert name_on(connection) == "first"
    with (
        pytest.raises(ssl.SSLError, match="ALERT_PROTOCOL_VERSION"),
        connect(secure, pem, ssl.TLSVersion.TLSv1_1),
    ):
        pass


def test_a_hang_up_reloads_the_certificate_unless_it_is_bad(pem, tmp_path):
    chain = shutil.copy(pem / "first.crt", tmp_path / "site.crt")
    key = shutil.copy(pem / "first.key", tmp_path / "site.key")
    with Server("Counter", "--tls-cert", chain, "--tls-key", key) as server:
        with connect(server, pem) as early:
            shutil.copy(pem / "second.crt", chain)
            hang_up(server, until=f"error: Cannot use {key} for TLS: the key does not match")
            with connect(server, pem) as connection:
                assert name_on(connection) == "first"

            shutil.copy(pem / "second.key", key)
            hang_up(server, until="Reloaded")
            with connect(server, pem) as connection:
                assert name_on(connection) == "second"
            assert name_on(early) == "first"
        server.stop()
        assert server.process.returncode == 0


@pytest.mark.parametrize(
    ("chain", "key", "message"),
    [
        ("first.crt", None, "--tls-cert and --tls-key go together"),
        ("missing.crt", "first.key", "missing.crt for TLS: no such file"),
        ("first.crt", "missing.key", "missing.key for TLS: no such file"),
        (".", "first.key", ". for TLS: it does not open as a regular file"),
        ("empty.pem", "first.key", "empty.pem for TLS: it holds no usable certificate"),
        ("first.key", "first.crt", "first.key for TLS: it holds no usable certificate"),
        ("first.crt", "empty.pem", "empty.pem for TLS: it holds no private key"),
        ("first.crt", "locked.key", "locked.key for TLS: the key is encrypted"),
        ("first.crt", "second.key", "second.key for TLS: the key does not match"),
        ("first.crt", "other-kind.key", "other-kind.key for TLS: the key does not match"),
    ],
)
def test_a_bad_file_is_named_at_the_start(pem, chain, key, message):
    flags = ["--port", "0", "--tls-cert", chain, *(["--tls-key", key] if key else [])]
    result = subprocess.run(
        [PRODUCTS / "Counter", *flags],
        cwd=pem,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert result.returncode in (1, 2)
    [line] = result.stderr.splitlines()
    assert message in line
