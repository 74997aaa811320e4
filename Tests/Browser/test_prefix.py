"""Apps under a path prefix, behind nginx. The fixture `console` fails on a missing file."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cluster
from harness import PATIENCE, PRODUCTS, Server, open_live, wait_until_live


@contextmanager
def behind_nginx(folder, product, *flags):
    with (
        Server(product, "--path-prefix", " my/shop/", *flags) as server,
        cluster.round_robin(folder, [server.port], prefix="/my/shop") as nginx,
    ):
        assert server.url.endswith(f":{server.port}/my/shop")
        yield f"http://127.0.0.1:{nginx.port}/my/shop"
    assert server.log() == ""


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx"), "Showcase", "--metrics") as url:
        yield url


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    flags = ("--partner", "http://localhost")
    with behind_nginx(tmp_path_factory.mktemp("nginx"), "TestSite", *flags) as url:
        yield url


def test_every_demo_is_reached_over_the_socket(page, demos):
    open_live(page, f"{demos}/clock")
    page.evaluate("window.isSameDocument = true")
    links = page.locator("header nav a").evaluate_all("(all) => all.map(({ href }) => href)")
    assert len(links) > 8
    for index, link in enumerate(links):
        assert link.startswith(f"{demos}/")
        page.locator("header nav a").nth(index).click()
        expect(page.locator("header nav a").nth(index)).to_have_attribute("aria-current", "page")
        expect(page).to_have_url(link)
    page.go_back()
    expect(page.locator("header nav a").nth(-2)).to_have_attribute("aria-current", "page")
    assert page.evaluate("window.isSameDocument")


def test_files_are_found_and_versioned(page, demos):
    with page.expect_response(f"{demos}/chart.js") as hook:
        open_live(page, f"{demos}/interop")
    assert hook.value.ok
    sheets = page.evaluate("[...document.styleSheets].map(({ href }) => href)")
    assert sheets
    assert all(re.fullmatch(rf"{demos}/.*\.css\?v=.+", sheet) for sheet in sheets)


def test_a_link_out_of_the_app_is_a_page_load(page, demos):
    open_live(page, f"{demos}/counter")
    page.locator(".brand").evaluate("(link) => link.href = '/my/shop/../../neighbour?a=1'")
    page.click(".brand")
    expect(page.locator("body")).to_have_text("Hello")
    assert page.url == demos.removesuffix("/my/shop") + "/neighbour?a=1"


def test_health_and_metrics(context, page, demos):
    open_live(page, f"{demos}/counter")
    page.click("#increment")
    expect(page.locator("#count")).to_have_text("1")
    assert context.request.get(f"{demos}/_weft/health").text() == "ok\n"
    metrics = context.request.get(f"{demos}/metrics").text()
    for name in ["sessions_connected", "events_total", "sent_bytes_total", "render_seconds_count"]:
        assert re.search(rf"(?m)^weft_{name} [1-9]", metrics)


def test_redirects_posts_and_cookies_stay_under_the_prefix(context, page, pages):
    open_live(page, f"{pages}/club?seat=1")
    assert page.url == f"{pages}/club/door?next=%2Fclub%3Fseat%3D1"
    page.fill("#name", "Ada")
    page.press("#name", "Enter")
    expect(page.locator("h1")).to_have_text("Ada")
    wait_until_live(page)
    assert page.url == f"{pages}/club?seat=1"
    ours = [cookie for cookie in context.cookies() if cookie["httpOnly"]]
    assert [cookie["path"] for cookie in ours] == ["/my/shop"] * 2

    page.click("#post")
    expect(page.locator("#flash")).to_have_text("Goodbye.")
    assert page.url == f"{pages}/club/door"


def test_a_file_goes_up_and_down(page, pages):
    open_live(page, f"{pages}/transfers")
    page.set_input_files("#files", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hi"})
    expect(page.locator("#paths")).not_to_be_empty()
    with page.expect_download() as started:
        page.click("#file")
    assert Path(started.value.path()).read_bytes() == b"hi"


def test_the_inspector_works_and_other_paths_do_not(context, page):
    # The site's icon is not the app's to answer for.
    context.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    with Server("Showcase", "--path-prefix", "/shop", "--inspect") as server:
        origin = server.url.removesuffix("/shop")
        for path in ["/", "/counter", "/shopping", "/_weft/health"]:
            assert context.request.get(origin + path).status == 404
        open_live(page, f"{server.url}/counter")
        page.click("#increment")
        inspector = context.new_page()
        open_live(inspector, f"{server.url}/_weft/inspect")
        expect(inspector.frame_locator("iframe").locator("#count")).to_have_text("1")
        inspector.close()
        page.close()


@pytest.mark.parametrize("prefix", ["/a b", "/a/../b", "/a?b", "https://shop.example/a"])
def test_a_bad_prefix_is_named(prefix):
    command = [PRODUCTS / "Showcase", "--port", "0", "--path-prefix", prefix]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 2
    assert "A path prefix is like /shop" in result.stderr
