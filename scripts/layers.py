"""Fails if a module, or a folder of WeftApp, depends on one that the layers put above it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "Sources"

# What each module is built on. It may also import whatever those are built on.
MODULES: dict[str, list[str]] = {
    "WeftCore": [],
    "WeftHTML": ["WeftCore"],
    "WeftUI": ["WeftHTML"],
    "WeftCharts": ["WeftUI"],
    "WeftMarkdown": ["WeftUI"],
    "WeftLive": ["WeftHTML"],
    "WeftLog": ["WeftLive"],
    "WeftSystem": ["WeftHTML"],
    "WeftCrypto": [],
    "WeftHTTP": ["WeftCore", "WeftCrypto"],
    "WeftStore": ["WeftSystem", "WeftLive", "WeftCrypto"],
    "WeftSharing": ["WeftSystem", "WeftLog", "WeftCrypto"],
    "WeftApp": ["WeftStore", "WeftSharing", "WeftHTTP"],
    "WeftServer": ["WeftApp"],
    "WeftSQLite": ["WeftStore"],
    "WeftRedis": ["WeftApp"],
    "WeftInspector": ["WeftApp"],
    "WeftTesting": ["WeftApp", "WeftUI"],
    "Weft": ["WeftServer", "WeftUI", "WeftCharts", "WeftInspector", "WeftSQLite"],
    "WeftCLI": ["Weft"],
}
# These only choose the platform's library, so any module may import them.
SHIMS = {"WeftLibC", "WeftFoundation"}
# The folders of WeftApp. Each may use those before it.
FOLDERS = [
    "Routing",
    "Security",
    "Recording",
    "Saving",
    "App",
    "Navigation",
    "Transfers",
    "Tabs",
    "Hosting",
]

MODIFIERS = r"(?:(?:@\w+|public|package|final|static|indirect|nonisolated|mutating) )*"
DECLARATION = r"(?:struct|class|enum|protocol|actor|typealias|func|var|let) (\w+)"


def code(file: Path) -> str:
    """Returns a file without its comments and the strings that hold no code."""
    return re.sub(r'(?ms)^ *//[^\n]*|#""".*?"""#|"[^"\\\n]*"', "", file.read_text())


def reachable(module: str) -> set[str]:
    return {below for direct in MODULES[module] for below in {direct} | reachable(direct)}


def module_faults() -> Iterator[str]:
    for folder in sorted(SOURCES.glob("Weft*")):
        if folder.name in SHIMS:
            continue
        if folder.name not in MODULES:
            yield f"{folder.name} has no layer. Add it to MODULES."
            continue
        allowed = reachable(folder.name) | SHIMS
        for file in sorted(folder.rglob("*.swift")):
            for name in re.findall(r"(?m)^(?:@\w+ )*import (?:\w+ )?(Weft\w*)", code(file)):
                if name not in allowed:
                    yield f"{file.relative_to(SOURCES)} imports {name}, which is not below it."


def provided_names(text: str) -> set[str]:
    """Returns what a file declares at its top level, and the members that its extensions add."""
    names = set(re.findall(rf"(?m)^{MODIFIERS}{DECLARATION}", text))
    for body in re.findall(r"(?ms)^extension [^\n]*\{\n(.*?)^\}", text):
        names.update(re.findall(rf"(?m)^  {MODIFIERS}{DECLARATION}", body))
    return names


def folder_faults() -> Iterator[str]:
    app = SOURCES / "WeftApp"
    for folder in sorted(app.iterdir()):
        if folder.is_dir() and folder.name not in FOLDERS:
            yield f"WeftApp/{folder.name} has no layer. Add it to FOLDERS."

    # A name that is also declared below may mean that declaration, so it proves nothing.
    def declared(text: str) -> list[str]:
        return re.findall(
            r"\b(?:struct|class|enum|protocol|typealias|func|var|let|case) (\w+)", text
        )

    modules = [file for name in reachable("WeftApp") for file in (SOURCES / name).rglob("*.swift")]
    below = {name for file in modules for name in declared(code(file))}
    texts = [{file: code(file) for file in sorted((app / f).rglob("*.swift"))} for f in FOLDERS]
    for level, files in enumerate(texts):
        below.update(name for text in files.values() for name in declared(text))
        above = {
            name: file.relative_to(app)
            for higher in texts[level + 1 :]
            for file, text in higher.items()
            for name in provided_names(text) - below
        }
        for file, text in files.items():
            # A member is used after a dot, and a word before a colon is a label.
            used = set(re.findall(r"\b[A-Z]\w*|(?<=\.)\w+|\b\w+(?=\()", text))
            for name in sorted(used & above.keys()):
                yield f"{file.relative_to(SOURCES)} uses {name} from {above[name]}, a higher layer."


if __name__ == "__main__":
    sys.exit("\n".join([*module_faults(), *folder_faults()]) or None)
