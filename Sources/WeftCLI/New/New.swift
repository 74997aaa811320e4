struct New: Command {
  let words = ["new"]
  let operands = ["NAME"]
  let summary = "Create the folder NAME, with an app that has a page, a stylesheet and a test."

  @Flag(help: "Where the app gets Weft: a git URL, or the path of a checkout. Required.")
  var weft: String?

  func run(_ values: [String]) async throws {
    let path = values[0]
    let folder = URL(filePath: path).standardizedFileURL
    let name = try AppName(path.isEmpty ? "" : folder.lastPathComponent)
    guard let location = weft?.trimmedUnlessBlank else {
      throw UsageError(description: "Add --weft with Weft's git URL, or the path of a checkout.")
    }
    try Self.checkIsFree(folder, named: path)
    let dependency = try await WeftDependency(at: location, forPackageIn: folder)
    guard dependency.identity.lowercased() != folder.lastPathComponent.lowercased() else {
      throw UsageError(
        description: "SwiftPM would take \(path) for Weft itself. Choose another name.")
    }

    for (file, text) in AppTemplate(name: name, weft: dependency).files {
      try Self.write(text + "\n", to: folder.appending(path: file))
    }
    let isPlain = path.wholeMatch(of: #/[\w.\/][\w.\/-]*/#) != nil
    let argument = isPlain ? path : "-- '\(path.replacing("'", with: #"'\''"#))'"
    try Console.print(
      """
      Created \(name.module), with Weft \(dependency.summary). Next:

        cd \(argument)
        swift run weft-cli dev
      """)
  }

  /// Throws unless the folder is missing or empty. A repository with no files counts as empty.
  private static func checkIsFree(_ folder: URL, named path: String) throws(Failure) {
    guard FileManager.default.fileExists(atPath: folder.path) else { return }
    let names = try? FileManager.default.contentsOfDirectory(atPath: folder.path)
    guard names?.allSatisfy([".git", ".DS_Store"].contains) == true else {
      throw Failure("\(path) exists, and is not an empty folder. Choose another name.")
    }
  }

  private static func write(_ text: String, to file: URL) throws(FileError) {
    do {
      try FileManager.default.createDirectory(
        at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try Data(text.utf8).write(to: file)
    } catch {
      let cause = error.localizedDescription.trimmingCharacters(in: ["."])
      throw FileError(cannot: "write", file.path, because: cause)
    }
  }
}
