"""The code in the README and the tutorial, in the package that the tutorial starts from."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import Server, open_live
from outside import ROOT, run

README_TARGET = """
package.targets.append(
  .executableTarget(name: "Readme", dependencies: package.targets[0].dependencies))
"""


def code_blocks(document: str, languages: str) -> list[str]:
    blocks = re.findall(rf"(?ms)^```(?:{languages})\n(.*?)^```", (ROOT / document).read_text())
    assert blocks
    return blocks


def add_the_tutorials_files(package: Path) -> None:
    for block in code_blocks("docs/tutorial.md", "swift|css"):
        path = re.match(r"(?://|/\*) ((?:Sources|Tests)/\S+)", block)
        assert path, f"Start this block with a comment that has its file's path:\n{block}"
        (package / path[1]).write_text(block)


def add_the_readmes_app(package: Path) -> None:
    (package / "Sources/Readme").mkdir()
    for number, block in enumerate(code_blocks("README.md", "swift")):
        (package / f"Sources/Readme/Block{number}.swift").write_text(f"import Weft\n{block}")
    with (package / "Package.swift").open("a") as manifest:
        manifest.write(README_TARGET)


@pytest.mark.shop
def test_the_code_compiles_and_does_what_the_text_says(shop, page):
    add_the_tutorials_files(shop)
    add_the_readmes_app(shop)
    (shop / ".build/debug/Readme").unlink(missing_ok=True)
    assert "Test run with 3 tests" in run("swift", "test", cwd=shop)
    assert (shop / ".build/debug/Readme").exists()

    with Server(str(shop / ".build/debug/Shop")) as server:
        open_live(page, f"{server.url}/list/Ada")
        expect(page.locator("h1")).to_have_text("Ada's list")
        page.get_by_label("Item").fill("Milk")
        page.get_by_role("button", name="Add").click()
        page.get_by_label("Milk").check()
        expect(page.get_by_text("0 to buy")).to_be_visible()
        expect(page.get_by_label("Item")).to_have_value("")
        expect(page.get_by_text("This is required.")).to_be_hidden()
        page.close()
    assert server.log() == ""
