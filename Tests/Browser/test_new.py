"""`weft-cli new`, with odd names and every way to say where Weft is."""

from pathlib import Path

import pytest

from harness import cli
from outside import commit_all, run


@pytest.fixture(autouse=True)
def weft(tmp_path, monkeypatch) -> Path:
    """Looks like a checkout, and is in the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weft/Sources/Weft").mkdir(parents=True)
    (tmp_path / "weft/Package.swift").touch()
    return tmp_path / "weft"


def manifest(name: str, location: object) -> str:
    result = cli("new", name, "--weft", location)
    assert (result.returncode, result.stderr) == (0, "")
    return Path(name, "Package.swift").read_text()


@pytest.mark.parametrize(
    ("name", "module", "app"),
    [
        ("my shop", "MyShop", "MyShopApp"),
        ("my-app/", "MyApp", "MyApp"),
        ("apps/class", "Class", "ClassApp"),
        ("café_2", "Cafe2", "Cafe2App"),
        ("app", "App", "AppApp"),
    ],
)
def test_the_module_is_named_after_the_folder(name, module, app):
    assert f'name: "{module}"' in manifest(name, "weft")
    assert f"@main struct {app}: App" in Path(name, f"Sources/{module}/{app}.swift").read_text()


def test_the_printed_command_leads_to_the_folder(tmp_path):
    [command] = [
        s for s in cli("new", "Ada's shop", "--weft=weft").stdout.split("\n") if "cd " in s
    ]
    assert run("sh", "-c", f"{command} && pwd", cwd=tmp_path) == f"{tmp_path}/Ada's shop\n"


def test_an_empty_repository_is_filled(tmp_path, monkeypatch):
    (tmp_path / "shop/.git").mkdir(parents=True)
    monkeypatch.chdir("shop")
    assert 'name: "Shop"' in manifest(".", "../weft")


@pytest.mark.parametrize(
    ("name", "location", "written"),
    [
        ("shop", "weft", "../weft"),
        ("apps/shop", "./weft/", "../../weft"),
        ("weft/shop", "weft", "../../weft"),
        ("link/shop", "weft", "../../../weft"),
        ("shop", "{home}/weft/", "{home}/weft"),
    ],
)
def test_a_path_leads_from_the_package_to_weft(tmp_path, name, location, written):
    (tmp_path / "deep/down").mkdir(parents=True)
    (tmp_path / "link").symlink_to("deep/down")
    text = manifest(name, location.format(home=tmp_path))
    assert f'.package(path: "{written.format(home=tmp_path)}")' in text
    assert 'package: "weft"' in text


@pytest.mark.parametrize(
    ("tags", "requirement"),
    [
        (["1.9.0", "v1.10.0", "2.0.0-beta", "latest"], 'from: "1.10.0"'),
        (["latest"], 'branch: "trunk"'),
    ],
)
def test_a_url_gets_the_latest_version_or_else_the_branch(tmp_path, weft, tags, requirement):
    commit_all(weft, *tags, branch="trunk")
    run("git", "clone", "--bare", weft, "my-fork.git", cwd=tmp_path)
    url = (tmp_path / "my-fork.git").as_uri()
    for name, location in [("a", url), ("b", f"{url}/"), ("c", "my-fork.git")]:
        text = manifest(name, location)
        assert f'.package(url: "{url}", {requirement})' in text
        assert 'package: "my-fork"' in text


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--weft=weft"], 2, "NAME is missing."),
        (["shop"], 2, "Add --weft with"),
        (["", "--weft=weft"], 2, '"" cannot name a Swift module.'),
        (["2048", "--weft=weft"], 2, '"2048" cannot name a Swift module.'),
        (["self", "--weft=weft"], 2, "Swift or Weft uses the name Self."),
        (["weft-ui", "--weft=weft"], 2, "Swift or Weft uses the name WeftUi."),
        (["CWeftZlib", "--weft=weft"], 2, "Swift or Weft uses the name CWeftZlib."),
        (["weft/Sources", "--weft=weft"], 1, "weft/Sources exists, and is not an empty folder."),
        (["weft/Package.swift", "--weft=weft"], 1, "weft/Package.swift exists, and is not"),
        (["weft/Package.swift/shop", "--weft=weft"], 1, "Cannot write "),
        (["shop", "--weft=weft/Sources"], 1, "weft/Sources is not a checkout of Weft."),
        (["shop", "--weft=file://{home}/absent.git"], 1, "Cannot read file://"),
    ],
)
def test_a_mistake_gets_one_line_and_makes_nothing(tmp_path, arguments, status, message):
    before = sorted(tmp_path.rglob("*"))
    result = cli("new", *(argument.format(home=tmp_path) for argument in arguments))
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (status, "")
    assert line.startswith(f"weft-cli: {message}")
    assert sorted(tmp_path.rglob("*")) == before
