"""Packages outside the checkout, made by `weft-cli new` as a user makes them."""

from __future__ import annotations

import re
import shutil
import subprocess
from pathlib import Path

from harness import PRODUCTS

ROOT = Path(__file__).resolve().parents[2]

# Seconds after which a build counts as hung.
BUILD_PATIENCE = 1200

# The linker says this of Swift's own static Foundation, in any program that links it.
TOOLCHAIN_WARNING = re.compile(r"libFoundationEssentials\.a.*warning: the use of `mktemp'")


def run(*command: object, cwd: Path) -> str:
    """Runs a command that has to succeed without a warning, and returns all that it printed."""
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=BUILD_PATIENCE,
    )
    assert result.returncode == 0, result.stdout
    assert "warning:" not in TOOLCHAIN_WARNING.sub("", result.stdout), result.stdout
    return result.stdout


def commit_all(folder: Path, *tags: str, branch: str = "main") -> None:
    """Makes `folder` a repository with one commit."""
    settings = ["user.name=Test", "user.email=t@test", "commit.gpgSign=false", "tag.gpgSign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    run(*git, "init", "--initial-branch", branch, cwd=folder)
    run(*git, "add", "--all", cwd=folder)
    run(*git, "commit", "--allow-empty", "--message", "Everything", cwd=folder)
    for tag in tags:
        run(*git, "tag", tag, cwd=folder)


def publish_weft(folder: Path) -> Path:
    """Copies the working tree, with any changes, to a repository that has it as version 1.0.0."""
    repository = folder / "weft.git"
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    commit_all(repository, "1.0.0")
    return repository


def new_shop(folder: Path, weft: object) -> Path:
    """Creates the tutorial's package in `folder`."""
    run(PRODUCTS / "weft-cli", "new", "Shop", "--weft", weft, cwd=folder)
    return folder / "Shop"
