"""Weft as a dependency: by path, by git URL, from an archive, and in a static release binary."""

import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from harness import Server, open_live
from outside import ROOT, new_shop, publish_weft, run


def check_serves_a_live_page(executable: Path, page: Page) -> None:
    with Server(str(executable)) as server:
        open_live(page, server.url)
        page.get_by_role("button", name="Add").click()
        expect(page.locator("p")).to_have_text("Count: 1")
        expect(page.locator("main")).to_have_css("max-width", "512px")
        # A page that is still open would log its attempts to reconnect.
        page.close()
    assert server.log() == ""


def check_passes_and_serves(package: Path, page: Page) -> None:
    assert "Test addRaisesTheCount() passed" in run("swift", "test", cwd=package)
    check_serves_a_live_page(package / ".build/debug/Shop", page)


@pytest.mark.shop
def test_by_path(shop, page):
    check_passes_and_serves(shop, page)


def test_a_version_resolves_to_all_the_sources_and_can_be_built(tmp_path):
    package = new_shop(tmp_path, publish_weft(tmp_path).as_uri())
    # Planning fails on whatever SwiftPM forbids a package that is fetched by version.
    plan = run("swift", "build", "--build-tests", "--print-manifest-job-graph", cwd=package)
    assert "WeftTesting" in plan
    assert '"version" : "1.0.0"' in (package / "Package.resolved").read_text()
    run("diff", "-r", ROOT / "Sources", ".build/checkouts/weft/Sources", cwd=package)


@pytest.mark.slow
def test_by_git_url_and_version(tmp_path, page):
    check_passes_and_serves(new_shop(tmp_path, publish_weft(tmp_path).as_uri()), page)


@pytest.mark.slow
def test_from_a_source_archive(tmp_path, page):
    repository = publish_weft(tmp_path)
    archive = tmp_path / "weft-1.0.0.zip"
    run("swift", "package", "archive-source", "--output", archive, cwd=repository)
    shutil.rmtree(repository)
    with zipfile.ZipFile(archive) as files:
        files.extractall(tmp_path / "unpacked")
    [weft] = (tmp_path / "unpacked").iterdir()
    check_passes_and_serves(new_shop(tmp_path, weft.relative_to(tmp_path)), page)


@pytest.mark.slow
def test_as_a_static_binary_with_nothing_beside_it(tmp_path, page):
    package = new_shop(tmp_path, publish_weft(tmp_path).as_uri())
    run("swift", "build", "-c", "release", "--static-swift-stdlib", cwd=package)
    (tmp_path / "deployed").mkdir()
    executable = Path(shutil.copy(package / ".build/release/Shop", tmp_path / "deployed"))
    shutil.rmtree(package)
    libraries = run("ldd", executable, cwd=tmp_path)
    assert "libuv" in libraries
    assert "swift" not in libraries
    check_serves_a_live_page(executable, page)
