"""Redis as people rent it: with TLS, few rights, cluster mode, and failovers."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import cluster
from harness import PATIENCE, Server, open_live, wait_until, wait_until_live
from slow_link import SlowLink

ENV = {"WEFT_SECRET": "a secret that all of the nodes know"}
SYNC_AT_ONCE = ("--repl-diskless-sync-delay", "0")


@pytest.fixture(autouse=True)
def forgive_cut_connections(console):
    yield
    console[:] = [line for line in console if "WebSocket" not in line and "net::ERR" not in line]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def ask(redis, *command):
    words = ["redis-cli", "-p", str(redis.port), *map(str, command)]
    return subprocess.check_output(words, text=True, timeout=PATIENCE).strip()


def start_node(stack, url, *flags):
    return stack.enter_context(Server("Showcase", "--redis", url, *flags, env=ENV))


def check_saves_and_shares(stack, context, url):
    nodes = [start_node(stack, url) for _ in range(2)]
    link = stack.enter_context(SlowLink(nodes[0], round_trip=0))
    counter, ada, bo = (context.new_page() for _ in range(3))
    open_live(counter, f"{link.url}/counter")
    counter.click("#increment")
    expect(counter.locator("#count")).to_have_text("1")
    link.port = nodes[1].port
    link.cut()
    counter.click("#increment")
    expect(counter.locator("#count")).to_have_text("2")
    for tab, node in zip((ada, bo), nodes, strict=True):
        open_live(tab, f"{node.url}/chat")
    ada.fill("#message", "hello")
    ada.press("#message", "Enter")
    expect(bo.locator("#messages p")).to_have_text(["hello"])
    assert [node.log() for node in nodes] == ["", ""]


def make_certificate(folder, name):
    certificate, key = str(folder / f"{name}.pem"), str(folder / f"{name}.key")
    command = "openssl req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return certificate, key


def test_tls_and_its_checks(stack, context, tmp_path):
    (certificate, key), (other, _) = (make_certificate(tmp_path, name) for name in ("own", "other"))
    port = cluster.free_port()
    tls = ("--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key)
    stack.enter_context(cluster.redis(tmp_path, *tls, "--tls-auth-clients", "no"))
    for host, query, cause in [
        ("localhost", "", "self-signed"),
        ("localhost", f"?ca={other}", "self-signed"),
        ("127.0.0.1", f"?ca={certificate}", "IP address mismatch"),
    ]:
        with Server("Showcase", "--redis", f"rediss://{host}:{port}{query}", env=ENV) as node:
            node.wait_for_log(f"Its certificate is not trusted ({cause}")
    check_saves_and_shares(stack, context, f"rediss://localhost:{port}?ca={certificate}")


def test_the_rights_that_the_manual_names_are_enough(stack, context, tmp_path):
    redis = stack.enter_context(cluster.redis(tmp_path))
    assert ask(redis, *cluster.from_manual("clusters.md", "redis").split()) == "OK"
    check_saves_and_shares(stack, context, f"redis://weft:PASSWORD@127.0.0.1:{redis.port}/3")
    assert ask(redis, "ACL", "LOG") == ""


def test_one_endpoint_in_cluster_mode(stack, context, tmp_path):
    options = ("--cluster-enabled", "yes", "--cluster-port", str(cluster.free_port()))
    redis = stack.enter_context(cluster.redis(tmp_path, *options))
    ask(redis, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    wait_until(lambda: "cluster_state:ok" in ask(redis, "CLUSTER", "INFO"))
    check_saves_and_shares(stack, context, f"redis://127.0.0.1:{redis.port}")


@pytest.mark.parametrize("way", ["address", "sentinel"])
def test_after_a_failover_every_tabs_state_is_on_the_new_primary(stack, context, tmp_path, way):
    old = stack.enter_context(cluster.redis(tmp_path, *SYNC_AT_ONCE))
    source = ("--replicaof", "127.0.0.1", str(old.port))
    new = stack.enter_context(cluster.redis(tmp_path, *SYNC_AT_ONCE, *source))
    wait_until(lambda: "master_link_status:up" in ask(new, "INFO", "replication"))
    if way == "address":
        address = stack.enter_context(SlowLink(old, round_trip=0))
        url = address.url.replace("http", "redis")
    else:
        port = cluster.free_port()
        settings = tmp_path / "sentinel.conf"
        settings.write_text(
            f"bind 127.0.0.1\nport {port}\ndir {tmp_path}\n"
            f"sentinel monitor main 127.0.0.1 {old.port} 1\n"
        )
        sentinel = cluster.Service(port, "redis-server", str(settings), "--sentinel")
        stack.enter_context(sentinel)
        url = f"redis+sentinel://127.0.0.1:{cluster.free_port()},127.0.0.1:{port}/main"

    node = start_node(stack, url)
    busy, idle, late = tabs = [context.new_page() for _ in range(3)]
    for tab in tabs:
        open_live(tab, f"{node.url}/counter")
        tab.click("#increment")
    busy.evaluate("window.load = setInterval(() => increment.click(), 20)")

    if way == "address":
        ask(new, "REPLICAOF", "NO", "ONE")
    else:
        wait_until(lambda: ask(sentinel, "SENTINEL", "FAILOVER", "main") == "OK")
        primary = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main")
        wait_until(lambda: str(new.port) in ask(sentinel, *primary))
    # The old primary takes this write, and the new one never gets it.
    late.click("#increment")
    expect(late.locator("#count")).to_have_text("2")
    late.wait_for_timeout(500)
    if way == "address":
        address.port = new.port
        ask(old, "REPLICAOF", "127.0.0.1", new.port)
    wait_until(lambda: re.search(r"weft:2", ask(new, "PUBSUB", "CHANNELS")))
    busy.evaluate("clearInterval(load); decrement.click()")
    old.kill()

    def is_saving_over():
        before = re.search(r"rdb_changes_since_last_save:\d+", ask(new, "INFO"))[0]
        idle.wait_for_timeout(1000)
        return before in ask(new, "INFO")

    wait_until(is_saving_over)
    counts = [tab.inner_text("#count") for tab in tabs]
    assert counts[1:] == ["1", "2"]
    node.process.kill()
    node.stop()
    for tab in tabs:
        tab.wait_for_selector("html[data-weft=disconnected]", state="attached")
    start_node(stack, url, "--port", str(node.port))
    for tab, count in zip(tabs, counts, strict=True):
        wait_until_live(tab)
        expect(tab.locator("#count")).to_have_text(count)
        expect(tab.locator("#weft-notice")).to_have_count(0)
