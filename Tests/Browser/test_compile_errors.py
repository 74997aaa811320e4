"""The slips that a newcomer makes get a message that names the remedy."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SLIPS = {
    "p { 7 }": "put a value in a string",
    "for n in 1...2 { Text(String(n)) }": "use ForEach",
    'Image("/a.png")': "give it a label:",
    'LazyVStack { Text("A") }': "write List(…).lazy()",
    'NavigationLink("A") { Text("B") }': "write Link",
    'NavigationLink(value: 1) { Text("B") }': "write Link",
    'NavigationLink(destination: Text("A")) { Text("B") }': "write Link",
    'NavigationView { Text("A") }': "write NavigationSplitView",
    "GeometryReader { Divider().frame(width: $0.size.width) }": "layout happens in the browser",
    "AsyncImage(url: nil)": "write Image",
    "EditButton()": "no edit mode",
    'ShareLink(item: "a")': "write Link",
    "TimelineView(.everyMinute) { Text($0.date, style: .time) }": "write Text(_:style:)",
    'Text("A").chartXAxis { AxisMarks { _ in AxisGridLine() } }': "with no content",
    'Text("A").onLongPressGesture {}': "write contextMenu",
    'Text("A").textFieldStyle(.roundedBorder)': "one style",
    'Text("A").keyboardType(.numberPad)': "write textContentType",
    'Text("A").swipeActions { Text("B") }': "write contextMenu",
    'Text("A").navigationDestination(for: Int.self) { Text("\\($0)") }': "pages are routes",
    'Text("A").foregroundColor(.red)': "write foregroundStyle",
    'Text("\\(summary)")': "no variable of this name",
}
LOADERS = {
    'Page("/") { request in let path = request.path; Text(path) }': "a loader returns one view",
}


def test_each_slip_names_its_remedy(tmp_path):
    lines = [
        *(
            f"struct V{n}: View {{ var body: some View {{ {code} }} }}"
            for n, code in enumerate(SLIPS)
        ),
        *(
            f"struct R{n}: Routes {{ var routes: some Routes {{ {code} }} }}"
            for n, code in enumerate(LOADERS)
        ),
    ]
    source = tmp_path / "Slips.swift"
    source.write_text("\n".join([*lines, "import Weft"]))
    maps = [f"-fmodule-map-file={path}" for path in ROOT.glob("Sources/C*/module.modulemap")]
    command = ["swiftc", "-typecheck", "-swift-version", "6", "-I", ROOT / ".build/debug/Modules"]
    flags = [flag for module_map in maps for flag in ("-Xcc", module_map)]
    output = subprocess.run([*command, *flags, source], capture_output=True, text=True).stderr

    for line, remedy in enumerate([*SLIPS.values(), *LOADERS.values()], start=1):
        messages = re.findall(rf"Slips.swift:{line}:\d+: (?:error|warning): (.*)", output)
        assert any(remedy in message for message in messages), (remedy, messages)
