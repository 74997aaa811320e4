"""Joins the public symbols of Weft's modules into one, and has DocC turn that into a site."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / ".build" / "symbols"
SITE = ROOT / ".build" / "reference"
# These only choose the platform's library, or are a program.
LEFT_OUT = {"WeftLibC", "WeftFoundation", "WeftCLI"}

Graph = dict[str, Any]


def extract(folder: Path) -> None:
    info = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))
    maps = [f"-fmodule-map-file={path}" for path in ROOT.glob("Sources/C*/module.modulemap")]
    flags = [
        *("-I", f"{ROOT}/.build/debug/Modules", "-target", info["target"]["triple"]),
        *("-module-cache-path", f"{ROOT}/.build/debug/ModuleCache", "-output-dir", str(folder)),
        *("-skip-synthesized-members", "-skip-inherited-docs", "-emit-extension-block-symbols"),
        *(flag for module_map in maps for flag in ("-Xcc", module_map)),
    ]
    for module in sorted(path.name for path in ROOT.glob("Sources/Weft*")):
        if module not in LEFT_OUT:
            subprocess.run(
                ["swift-symbolgraph-extract", "-module-name", module, *flags], check=True
            )


def join(files: list[Path]) -> dict[str, Graph]:
    """Returns Weft's own symbols, and those that it adds to each module of others, by file name."""
    joined: dict[str, Graph] = {}
    for file in files:
        graph = json.loads(file.read_text())
        extended = file.name.split(".")[0].partition("@")[2]
        is_own = extended == "" or extended.startswith("Weft")
        if is_own:
            dissolve_extensions(graph)
        name = "Weft.symbols.json" if is_own else f"Weft@{extended}.symbols.json"
        blank = {"module": graph["module"] | {"name": "Weft"}, "symbols": [], "relationships": []}
        whole = joined.setdefault(name, graph | blank)
        whole["symbols"] += graph["symbols"]
        whole["relationships"] += graph["relationships"]
    return joined


def dissolve_extensions(graph: Graph) -> None:
    """Gives the members of each extension to the type itself, as if one module had declared all."""
    links = graph["relationships"]
    types = {link["source"]: link["target"] for link in links if link["kind"] == "extensionTo"}
    graph["symbols"] = [s for s in graph["symbols"] if s["identifier"]["precise"] not in types]
    graph["relationships"] = [
        link | {end: types.get(link[end], link[end]) for end in ("source", "target")}
        for link in links
        if link["kind"] != "extensionTo"
    ]
    for symbol in graph["symbols"]:
        if symbol.get("swiftExtension", {}).get("extendedModule", "").startswith("Weft"):
            symbol["swiftExtension"]["extendedModule"] = "Weft"
        if "docComment" in symbol:
            symbol["docComment"]["module"] = "Weft"


def undocumented(graphs: dict[str, Graph]) -> list[str]:
    """What the compiler has synthesised has no place in the source, and needs no comment."""
    return sorted(
        f"{Path(place['uri'].removeprefix('file://'))}:{place['position']['line'] + 1}: error: "
        f"{'.'.join(symbol['pathComponents'])} is public, and has no comment."
        for graph in graphs.values()
        for symbol in graph["symbols"]
        if (place := symbol.get("location"))
        and symbol["kind"]["identifier"] != "swift.extension"
        and not symbol.get("docComment", {}).get("lines")
    )


def main() -> int:
    shutil.rmtree(WORK, ignore_errors=True)
    extracted, catalog = WORK / "extracted", WORK / "Weft.docc"
    extracted.mkdir(parents=True)
    extract(extracted)
    graphs = join(sorted(extracted.iterdir()))
    shutil.copytree(ROOT / "docs/Weft.docc", catalog)
    for name, graph in graphs.items():
        (catalog / name).write_text(json.dumps(graph))

    missing = undocumented(graphs)
    print(*missing, sep="\n", end="\n" if missing else "", file=sys.stderr)
    shutil.rmtree(SITE, ignore_errors=True)
    docc = ["docc", "convert", str(catalog), "--output-path", str(SITE), "--warnings-as-errors"]
    # A comment names only the parameters that need it.
    docc.append("--disable-parameters-and-returns-validation")
    if subprocess.run(docc).returncode or missing:
        return 1
    count = sum(len(graph["symbols"]) for graph in graphs.values())
    print(f"The reference has {count} symbols. Serve it, and open /documentation/weft/:")
    print(f"python3 -m http.server --bind 127.0.0.1 --directory {SITE.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
