/// Finds the source of a stylesheet that the app has embedded, to serve it as it is now.
///
/// Nothing says which file became which URL, so a file is known by the contents that it has had.
struct Stylesheets: Sendable {
  private var pathsByHash: [String: Set<String>] = [:]

  /// Remembers what the file holds at present.
  mutating func note(_ path: String) {
    guard let content = Self.read(path) else { return }
    pathsByHash[Asset.hash(of: content), default: []].insert(path)
  }

  /// The latest version of what the app `served` at `urlPath`, or nil if that came from no one file.
  func latest(of served: [UInt8], at urlPath: String) -> [UInt8]? {
    var paths = pathsByHash[Asset.hash(of: served)] ?? []
    if paths.count > 1 {
      let name = urlPath.split(separator: "/").last
      paths = paths.filter { $0.split(separator: "/").last == name }
    }
    return paths.count == 1 ? paths.first.flatMap(Self.read) : nil
  }

  private static func read(_ path: String) -> [UInt8]? {
    FileManager.default.contents(atPath: path).map(Array.init)
  }
}
