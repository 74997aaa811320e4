"""Weft as a dependency: by path, by git URL, from an archive, and in a static release binary."""

import json
import re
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
def test_the_dockerfile_makes_a_static_binary_with_nothing_beside_it(tmp_path, page):
    """Follows the file's steps under a folder of its own, since no engine may be at hand."""
    package = new_shop(tmp_path, publish_weft(tmp_path).relative_to(tmp_path))
    text = (package / "Dockerfile").read_text().replace("\\\n", " ")
    stages, packages, folder = [], [], tmp_path
    for verb, rest in re.findall(r"(?m)^([A-Z]+) (.*)$", text):
        if verb == "FROM":
            stages.append(tmp_path / f"stage-{len(stages)}")
        elif verb == "WORKDIR":
            folder = stages[-1] / rest.lstrip("/")
            folder.mkdir(parents=True)
        elif verb == "COPY" and rest.startswith("--from=weft"):
            shutil.copytree(tmp_path / "weft.git", folder / json.loads(rest.split(" ", 1)[1])[1])
        elif verb == "COPY" and rest.startswith("--from=build"):
            source, copy = (path.lstrip("/") for path in rest.split()[1:])
            (stages[1] / copy).parent.mkdir(parents=True)
            shutil.copy(stages[0] / source, stages[1] / copy)
        elif verb == "COPY":
            shutil.copytree(package, folder, dirs_exist_ok=True)
        elif rest.startswith("apt-get"):
            packages = rest.split("--no-install-recommends")[1].split()
            run("apt-get", "install", "--simulate", *packages, cwd=tmp_path)
        elif rest.startswith("swift"):
            run(*rest.split(), cwd=folder)
        elif verb == "CMD":
            executable = stages[1] / json.loads(rest)[0].lstrip("/")
    shutil.rmtree(stages[0])

    libraries = re.findall(r"(\S+) =>", run("ldd", executable, cwd=tmp_path))
    installed = run("dpkg", "--listfiles", "libc6", "libgcc-s1", *packages, cwd=tmp_path)
    assert any("libuv" in library for library in libraries)
    assert [library for library in libraries if f"/{library}\n" not in installed] == []
    check_serves_a_live_page(executable, page)
