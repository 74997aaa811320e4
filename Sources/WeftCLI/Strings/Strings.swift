struct Strings: Command {
  let words = ["strings"]
  let operands = ["CATALOG"]
  let summary = "Add the source's keys to a .xcstrings catalog, and list what is untranslated."

  @Flag(help: "The folder of the Swift files.") var sources = "Sources"
  @Flag(help: "Write nothing, and fail if a key is missing or untranslated.") var check = false

  func run(_ values: [String]) throws {
    let url = URL(filePath: values[0])
    let exists = FileManager.default.fileExists(atPath: values[0])
    let bytes =
      exists
      ? try Data(contentsOf: url)
      : Data(#"{"sourceLanguage":"en","strings":{},"version":"1.0"}"#.utf8)
    let catalog = try StringCatalog(bytes: bytes)
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = true
    var file = try decoder.decode([String: SavedValue].self, from: bytes)
    var entries = file["strings"]?.fields ?? [:]

    func shape(of key: String) -> String { key.contains("%") ? StringCatalog.shape(of: key) : key }
    var shapes = Set(entries.keys.map(shape))
    let added = try keysInSources().filter { shapes.insert(shape(of: $0)).inserted }
    for key in added { entries[key] = .object([:]) }
    if !check, !added.isEmpty || !exists {
      file["strings"] = .object(entries)
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
      try (encoder.encode(file) + [0x0A]).write(to: url, options: .atomic)
    }

    let untranslated = entries.filter { $0.value["shouldTranslate"] != .bool(false) }.keys.sorted()
      .map { (key: $0, languages: catalog.languages(lacking: $0)) }.filter { !$0.languages.isEmpty }
    let lines =
      added.map { "\(check ? "missing" : "added"): \($0.debugDescription)" }
      + untranslated.map {
        "untranslated in \($0.languages.joined(separator: ", ")): \($0.key.debugDescription)"
      }
    try Console.print(
      lines.isEmpty ? "Every key is in the catalog, and translated." : lines.joined(separator: "\n")
    )
    if check, !lines.isEmpty { throw Failure("\(values[0]) is not complete.") }
  }

  private func keysInSources() throws -> [String] {
    guard let paths = try? FileManager.default.subpathsOfDirectory(atPath: sources) else {
      throw Failure(
        "There is no folder \(sources.debugDescription). Name that of the Swift files with --sources."
      )
    }
    let texts = try paths.filter { $0.hasSuffix(".swift") && !$0.hasPrefix(".") }.sorted().map {
      try String(contentsOf: URL(filePath: sources).appending(path: $0), encoding: .utf8)
    }
    let integers = SourceKeys.integerNames(in: texts)
    return texts.flatMap { SourceKeys(in: $0, integers: integers).keys }
  }
}
