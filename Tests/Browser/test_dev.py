"""`weft-cli dev`, on a new package. Each build takes seconds, so a test follows a whole story."""

import http.client
import signal
import time
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from dev_server import DevServer
from harness import PATIENCE, cli, open_live, wait_until_live

HOME = "Sources/Shop/HomePage.swift"
STARTED = r"Shop is at (\S+)"


def edit(file: Path, old: str, new: str) -> None:
    """Saves as many editors do, by putting a new file in the old one's place."""
    text = file.read_text()
    assert text.count(old) == 1
    draft = file.with_name(".draft")
    draft.write_text(text.replace(old, new))
    draft.replace(file)


def add(page: Page, expecting: int) -> None:
    page.get_by_role("button", name="Add").click()
    expect(page.locator("main p")).to_have_text(f"Count: {expecting}")


def get(dev: DevServer, path: str, headers: dict[str, str]) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection(dev.url.removeprefix("http://"), timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response


def write_package(folder: Path, code: str, uses: str | None = None) -> Path:
    """A package with one module, which is a library unless it is `App`. `uses` is a sibling."""
    name = folder.name
    product, target = ("executable", "executableTarget") if name == "App" else ("library", "target")
    package, module = (f'.package(path: "../{uses}")', f'"{uses}"') if uses else ("", "")
    (folder / "Sources" / name).mkdir(parents=True)
    (folder / "Sources" / name / "Code.swift").write_text(
        f"import {uses}\n{code}" if uses else code
    )
    (folder / "Package.swift").write_text(
        "// swift-tools-version: 6.2\nimport PackageDescription\n"
        f'let package = Package(name: "{name}",\n'
        f'  products: [.{product}(name: "{name}", targets: ["{name}"])],\n'
        f"  dependencies: [{package}],\n"
        f'  targets: [.{target}(name: "{name}", dependencies: [{module}])])\n'
    )
    return folder


@pytest.mark.shop
def test_a_tab_keeps_its_state_through_styles_errors_and_builds(shop, context, page, console):
    with DevServer(shop, "--latency", "200", "--", "--inspect") as dev:
        assert dev.wait_for(STARTED) == [dev.url]
        open_live(page, dev.url)
        page.evaluate("window.wasNotReloaded = true")
        start = time.monotonic()
        add(page, expecting=1)
        assert time.monotonic() - start >= 0.2

        dev.wait_for(f"{dev.url}/_weft/inspect")
        assert get(dev, "/_weft/inspect", {}).status == 200
        assert get(dev, "/_weft/dev-socket", {"Origin": "http://other.test"}).status == 403
        assert get(dev, "/", {"Connection": "Upgrade", "Upgrade": "h2c"}).will_close

        for old, new, pixels in [("32rem", "20rem", "320px"), ("20rem", "30rem", "480px")]:
            edit(shop / "Sources/Shop/app.css", old, new)
            expect(page.locator("main")).to_have_css("max-width", pixels)
        expect(page.locator("link[href^='/app.css']")).to_have_count(1)
        missing = context.new_page()
        missing.goto(f"{dev.url}/later")
        expect(missing.locator("main")).to_have_css("max-width", "480px")
        assert "404" in console.pop()
        assert dev.output.count("Building for debugging") == 1

        edit(shop / HOME, "count += 1", "cuont += 10")
        dev.wait_for("The build failed")
        overlay = page.get_by_role("dialog", name="The build failed")
        expect(overlay.locator("strong").first).to_have_text(
            f"{HOME}:10:23: error: cannot find 'cuont' in scope"
        )
        expect(overlay.locator("strong")).to_have_count(2)
        overlay.get_by_role("button", name="Close").click()
        add(page, expecting=2)
        expect(missing.get_by_role("dialog")).to_be_visible()

        route = 'Page("/later") { h1 { "Here" } }\nEmbeddedFile'
        edit(shop / "Sources/Shop/ShopApp.swift", "EmbeddedFile", route)
        edit(shop / HOME, "Welcome to", "Hello from")
        edit(shop / HOME, "cuont += 10", 'count += 10; print("Added")')
        dev.wait_for(STARTED, times=2)
        expect(page.locator("main h1")).to_have_text("Hello from Shop")
        expect(missing.locator("body h1")).to_have_text("Here")
        expect(missing.get_by_role("dialog")).to_be_hidden()
        add(page, expecting=12)
        dev.wait_for("(?m)^Added$")
        expect(page.locator("main")).to_have_css("max-width", "480px")
        assert page.evaluate("window.wasNotReloaded")

        context.close()
        assert "Shop" in dev.processes()
        assert dev.stop() == 0
        assert dev.processes() == []


@pytest.mark.shop
def test_a_failed_first_build_and_crashes_are_shown_and_outlived(shop, context, page, console):
    edit(shop / HOME, "count += 1", "count += one")
    with DevServer(shop) as dev:
        assert page.goto(dev.url).status == 503
        dev.wait_for("The build failed")
        overlay = page.get_by_role("dialog")
        expect(overlay).to_contain_text("cannot find 'one' in scope")

        edit(shop / HOME, "count += one", 'fatalError("Out of stock")')
        dev.wait_for(STARTED)
        wait_until_live(page)
        page.get_by_role("button", name="Add").click()
        expect(overlay).to_contain_text("Out of stock at Sources/Shop/HomePage.swift:")
        overlay.get_by_role("button", name="Close").click()

        # Nothing contains a bad pointer.
        bad_write = "UnsafeMutablePointer<Int>(bitPattern: 8)?.pointee = count"
        edit(shop / HOME, 'fatalError("Out of stock")', bad_write)
        dev.wait_for(STARTED, times=2)
        open_live(page, dev.url)
        for crash in (1, 2, 3):
            page.get_by_role("button", name="Add").click()
            expect(overlay).to_contain_text("The app was ended by signal 11")
            overlay.get_by_role("button", name="Close").click()
            if crash < 3:
                dev.wait_for(STARTED, times=crash + 2)
                open_live(page, dev.url)
        dev.wait_for("It starts again when a source changes")
        assert dev.processes() == ["weft-cli"]

        # A terminal closes in the middle of a build.
        edit(shop / HOME, bad_write, "count += 2")
        dev.wait_for("Building for debugging", times=4)
        context.close()
        assert dev.stop(signal.SIGHUP) == 0
        assert dev.processes() == []
    # While no app runs, pages and their sockets are refused.
    console[:] = [line for line in console if "503" not in line and "WebSocket" not in line]


def test_it_follows_local_packages_and_leaves_no_app_when_killed(tmp_path):
    # Without Weft the builds are short. The app never listens, and dev does not mind.
    app = write_package(tmp_path / "App", "import Glibc\nprint(greeting)\nsleep(300)", uses="Model")
    write_package(tmp_path / "Model", 'public let greeting = "Hello, " + name', uses="Names")
    names = write_package(tmp_path / "Names", 'public let name = "Ada"')
    edit(names / "Package.swift", "let package", "lte package")
    with DevServer(app) as dev:
        dev.wait_for("The build failed")
        edit(names / "Package.swift", "lte package", "let package")
        dev.wait_for("Hello, Ada")
        edit(names / "Sources/Names/Code.swift", "Ada", "Grace")
        dev.wait_for("Hello, Grace")

        assert "App" in dev.processes()
        assert dev.stop(signal.SIGKILL) == -signal.SIGKILL
        dev.wait_for_no_processes()


@pytest.mark.parametrize(
    ("targets", "flags", "status", "message"),
    [
        (None, "", 1, "There is no Package.swift here."),
        (None, "--latency -1", 2, "--latency takes 0 to 5000 milliseconds, not -1."),
        (None, "-- --port=1", 2, "--port is a flag of dev itself."),
        (None, "Shop", 2, '"Shop" is one too many.'),
        ("", "--port 70000", 1, "Cannot listen on 127.0.0.1:70000"),
        ("", "", 1, "This package has no executable."),
        ("A B", "", 2, "This package has several executables. Give --product one of A, B."),
        ("A", "--product B", 2, 'This package has no executable "B". Give --product one of A.'),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, targets, flags, status, message):
    monkeypatch.chdir(tmp_path)
    if targets is not None:
        for name in targets.split():
            (tmp_path / "Sources" / name).mkdir(parents=True)
            (tmp_path / "Sources" / name / "main.swift").touch()
        declarations = ", ".join(f'.executableTarget(name: "{name}")' for name in targets.split())
        (tmp_path / "Package.swift").write_text(
            "// swift-tools-version: 6.2\nimport PackageDescription\n"
            f'let package = Package(name: "P", targets: [{declarations}])\n'
        )
    result = cli("dev", "--port", "0", *flags.split())
    [line] = result.stderr.splitlines()
    assert result.returncode == status
    assert line.startswith(f"weft-cli: {message}")
