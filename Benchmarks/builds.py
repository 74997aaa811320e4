"""Builds the two apps, and installs what that takes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / ".build"
# Later versions fetch packages to build a Blazor app.
DOTNET = "dotnet=9.0.203"


def showcase(prebuilt: Path | None) -> Path:
    if prebuilt:
        if not prebuilt.is_file() or not os.access(prebuilt, os.X_OK):
            raise SystemExit(f"{prebuilt} is not an executable file.")
        return prebuilt.resolve()
    _run("bash", "-ec", ". scripts/lib/showcase.sh")
    return BUILD / "release" / "Showcase"


def release_products(product: str) -> Path:
    """Builds the Showcase and another product, and returns their folder."""
    folder = showcase(None).parent
    _run("swift", "build", "-c", "release", "--product", product)
    return folder


def products_of(commit: str) -> Path:
    """Builds a commit's Showcase, and today's BenchSite on that commit. Returns their folder."""
    found = subprocess.run(
        ["git", "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if found.returncode:
        raise SystemExit(f"There is no commit {commit!r}.")
    copy = BUILD / "commits" / found.stdout.strip()
    if not copy.exists():
        _run("git", "clone", "--quiet", "--no-checkout", ROOT, copy)
    _run("git", "-C", copy, "checkout", "--quiet", copy.name)
    shutil.copytree(ROOT / "Benchmarks/Weft", copy / "Benchmarks/Weft", dirs_exist_ok=True)
    manifest = copy / "Package.swift"
    if "BenchSite" not in manifest.read_text():
        target = (
            '.executableTarget(name: "BenchSite", dependencies: ["Weft"], path: "Benchmarks/Weft")'
        )
        manifest.write_text(f"{manifest.read_text()}package.targets.append({target})\n")
    for product in ("Showcase", "BenchSite"):
        _run("swift", "build", "--package-path", copy, "-c", "release", "--product", product)
    return copy / ".build" / "release"


def blazor_app() -> Path:
    """Publishes the app, puts `dotnet` on PATH, and returns the app's folder."""
    prefix, app = BUILD / "dotnet", BUILD / "blazor"
    runtime = prefix / "lib" / "dotnet"
    if not (runtime / "dotnet").exists():
        if not shutil.which("micromamba"):
            raise SystemExit("Install micromamba to get .NET from conda-forge, or use --only weft.")
        _run("micromamba", "create", "-qy", "--prefix", prefix, "--channel", "conda-forge", DOTNET)
    os.environ.update(
        PATH=f"{runtime}:{os.environ['PATH']}",
        DOTNET_ROOT=str(runtime),
        DOTNET_CLI_HOME=str(prefix),
        DOTNET_CLI_TELEMETRY_OPTOUT="1",
        DOTNET_GENERATE_ASPNET_CERTIFICATE="false",
        DOTNET_NOLOGO="1",
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1",
    )
    folders = ("--artifacts-path", BUILD / "blazor-artifacts", "--output", app)
    _run(
        "dotnet",
        "publish",
        "Benchmarks/Blazor",
        "-c",
        "Release",
        "--disable-build-servers",
        *folders,
    )
    return app


def _run(*command: str | Path) -> None:
    # Standard output is kept for the report.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
