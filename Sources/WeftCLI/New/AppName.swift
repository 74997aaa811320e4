/// The Swift names of an app, made from the name of its folder: `my-shop` is `MyShop`.
struct AppName {
  /// The keywords that have a capital, and the modules that every app can see.
  private static let taken: Set<String> = [
    "any", "protocol", "self", "type",
    "cdispatch", "corefoundation", "darwin", "dispatch", "foundation", "foundationessentials",
    "glibc", "observation", "packagedescription", "swift", "synchronization", "testing", "xctest",
    "cweftcmark", "cwefthiredis", "cweftlibuv", "cweftopenssl", "cweftsqlite", "cweftzlib",
  ]
  /// What follows `weft` in the names of its modules.
  private static let weftModules: Set<Substring> = [
    "", "app", "charts", "cli", "core", "crypto", "html", "http", "inspector", "live", "markdown",
    "redis", "server", "sqlite", "testing", "ui",
  ]

  let module: String

  /// The type that conforms to `App`.
  var type: String { module.hasSuffix("App") && module != "App" ? module : module + "App" }

  init(_ folder: String) throws(UsageError) {
    module = folder.folding(options: .diacriticInsensitive, locale: nil)
      .split { !$0.isLetter && !$0.isNumber }
      .map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    guard module.first?.isLetter == true, module.allSatisfy(\.isASCII) else {
      throw UsageError(
        description: "\(folder.debugDescription) cannot name a Swift module. "
          + "Use Latin letters and digits, and start with a letter.")
    }
    let key = module.lowercased()
    let isWefts = key.hasPrefix("weft") && Self.weftModules.contains(key.dropFirst(4))
    guard !isWefts, !Self.taken.contains(key) else {
      throw UsageError(
        description: "Swift or Weft uses the name \(module). Choose another, such as My\(module).")
    }
  }
}
