"""Hashes in the URLs of stylesheets and scripts, and what a deploy does to an open tab."""

import re

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live


@pytest.fixture
def public(tmp_path):
    folder = tmp_path / "public"
    (folder / "scripts").mkdir(parents=True)
    (folder / "app.css").write_text("button { width: 100px }")
    (folder / "page.css").write_text("button { height: 100px }")
    (folder / "late.css").write_text("button { opacity: 0.5 }")
    (folder / "scripts/app.js").write_text("window.release = 1")
    return folder


def linked(page):
    return page.evaluate("[...document.querySelectorAll('[href],[src]')].map(e => e.href ?? e.src)")


def test_a_hash_is_kept_for_good_and_stays_out_of_the_log(page, public, tmp_path):
    logs = tmp_path / "logs"
    with Server("TestSite", "--public-folder", str(public), "--record", str(logs)) as server:
        open_live(page, f"{server.url}/assets")
        page.click("#count")
        expect(page.locator("#count")).to_have_css("opacity", "0.5")
        expect(page.locator("#count")).to_have_css("width", "100px")
        _client, *urls = linked(page)
        assert len(urls) == 5
        for url in urls:
            plain, version = url.split("?v=")
            assert re.fullmatch("[0-9a-f]{16}", version)
            assert "immutable" in page.request.get(url).headers["cache-control"]
            for other in (plain, f"{plain}?v=0123456789abcdef"):
                assert page.request.get(other).headers["cache-control"] == "no-cache"

        (public / "app.css").write_text("button { width: 150px }")
        page.reload()
        expect(page.locator("#count")).to_have_css("width", "150px")
        page.close()
    recorded = "".join(log.read_text() for log in logs.glob("*.jsonl"))
    assert "/public/late.css" in recorded
    assert "?v=" not in recorded
    assert "app.css" not in recorded


def test_a_deploy_swaps_stylesheets_and_reloads_once_for_scripts(page, console, public, tmp_path):
    flags = ("--public-folder", str(public), "--data-dir", str(tmp_path / "data"))
    count, loads = page.locator("#count"), []
    page.on("load", lambda _: loads.append(page.url))
    with Server("TestSite", *flags) as server:
        open_live(page, f"{server.url}/assets")
        count.click()
        expect(count).to_have_text("1")
    flags += ("--port", str(server.port))

    (public / "app.css").write_text("button { width: 200px }")
    (public / "page.css").write_text("button { height: 200px }")
    held = []
    page.route("**/app.css?v=*", lambda route: held.append(route))
    with Server("TestSite", *flags):
        expect(count).to_have_css("height", "200px")
        expect(count).to_have_css("width", "100px")
        held[0].continue_()
        page.unroute("**/app.css?v=*")
        expect(count).to_have_css("width", "200px")
        expect(page.locator("link[rel=stylesheet]")).to_have_count(4)
        count.click()
        expect(count).to_have_text("2")
        assert len(loads) == 1

    (public / "scripts/app.js").write_text("window.release = 2")
    with Server("TestSite", *flags):
        page.wait_for_function("() => window.release === 2")
        wait_until_live(page)
        expect(count).to_have_text("2")
        count.click()
        expect(count).to_have_text("3")
        assert len(loads) == 2
        page.close()
    console[:] = [line for line in console if "WebSocket connection" not in line]
