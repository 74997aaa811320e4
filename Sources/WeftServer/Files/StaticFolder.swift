import WeftFoundation

/// Serves the files in a folder, and nothing outside it.
final class StaticFolder: Sendable {
  /// Compressible files up to this size are gzipped and kept in memory.
  private static let largestCachedFile = 4 << 20
  /// Other files up to this size are read at once, which is quicker than streaming them.
  private static let largestUnstreamedFile = 128 << 10
  private static let mostHashes = 4096
  /// A file can change under the same address, so a browser must ask before it reuses its copy.
  private static let cacheControl = "no-cache"

  private let path: String
  private let cache = Locked(AssetCache(capacity: 32 << 20))
  private let hashes = Locked<[[String]: (version: OpenFile.Version, hash: String)]>([:])

  init(path: String) {
    self.path = path
  }

  /// The file at `segments` below the folder, or `nil` if there is none to serve. It blocks.
  func response(to request: Request, segments: [String]) -> Response? {
    guard let (file, names) = find(segments) else { return nil }
    guard request.method == .get || request.method == .head else {
      return Response(status: .methodNotAllowed, headers: ["Allow": "GET, HEAD"])
    }
    let contentType = MediaType.ofFile(named: names.last ?? "")
    // A range counts the file's own bytes, and needs the strong tag that only they have.
    let isGzipped =
      MediaType.isCompressible(contentType) && file.version.size <= Self.largestCachedFile
      && request.headers["Range"] == nil
    var response =
      if isGzipped {
        asset(of: file, at: names.joined(separator: "/"), contentType: contentType)?
          .response(to: request)
      } else {
        Self.uncompressedResponse(
          to: request, file: file, hash: hash(of: file, at: names), contentType: contentType)
      }
    response?.headers["X-Content-Type-Options"] = "nosniff"
    return response?.kept(ifAskedFor: hash(of: file, at: names), by: request).ranged(for: request)
  }

  /// An event loop calls this for each file that a head links, so that an edit shows at the next
  /// load. It opens the file, and reads it only after a change.
  func hash(ofFileAt segments: [String]) -> String? {
    find(segments).flatMap { hash(of: $0.file, at: $0.names) }
  }

  func scriptHashes() -> [String] {
    let paths = OpenFile.resolve(path).flatMap {
      try? FileManager.default.subpathsOfDirectory(atPath: $0)
    }
    return (paths ?? []).filter(ServedFiles.isScript).compactMap {
      hash(ofFileAt: $0.split(separator: "/").map(String.init))
    }
  }

  private func hash(of file: OpenFile, at names: [String]) -> String? {
    guard file.version.size <= Self.largestCachedFile else { return nil }
    if let known = hashes.withLock({ $0[names] }), known.version == file.version {
      return known.hash
    }
    let isSettled = file.isSettled
    guard let hash = file.read(0..<file.version.size).map(Asset.hash(of:)) else { return nil }
    hashes.withLock { hashes in
      if hashes.count >= Self.mostHashes { hashes.removeAll() }
      if isSettled { hashes[names] = (file.version, hash) }
    }
    return hash
  }

  private func find(_ segments: [String]) -> (file: OpenFile, names: [String])? {
    // The folder is resolved each time, because a deployment may swap a link to it.
    guard Self.areServable(segments), let root = OpenFile.resolve(path) else { return nil }
    for names in [segments, segments + ["index.html"]] {
      guard let resolved = OpenFile.resolve(([root] + names).joined(separator: "/")),
        Self.isServable(resolved, below: root)
      else { return nil }
      if let file = OpenFile(path: resolved) { return (file, names) }
    }
    return nil
  }

  /// Checks a path whose links have been resolved. It compares bytes, as the file system does.
  private static func isServable(_ path: String, below root: String) -> Bool {
    let names = path.utf8.split(separator: UInt8(ascii: "/"))
    let rootNames = root.utf8.split(separator: UInt8(ascii: "/"))
    let inner = names.dropFirst(rootNames.count).map { String(decoding: $0, as: UTF8.self) }
    // Kubernetes links each file of a ConfigMap into a folder whose name starts with two dots.
    let isInVersion = { (name: String) in name.hasPrefix("..") }
    return names.starts(with: rootNames) { $0.elementsEqual($1) }
      && areServable(inner.dropLast().filter { !isInVersion($0) } + inner.suffix(1))
  }

  /// Refusing a leading dot covers `..` as well as hidden files.
  private static func areServable(_ names: [String]) -> Bool {
    names.allSatisfy { name in
      (name.utf8.first != UInt8(ascii: ".") || name == ".well-known")
        && !name.utf8.contains { $0 == UInt8(ascii: "/") || $0 == 0 }
    }
  }

  private func asset(of file: OpenFile, at key: String, contentType: String) -> Asset? {
    if let asset = cache.withLock({ $0.asset(at: key, version: file.version) }) { return asset }
    let isSettled = file.isSettled
    guard let bytes = file.read(0..<file.version.size) else { return nil }
    let asset = Asset(bytes: bytes, contentType: contentType, cacheControl: Self.cacheControl)
    if isSettled { cache.withLock { $0.insert(asset, at: key, version: file.version) } }
    return asset
  }

  private static func uncompressedResponse(
    to request: Request, file: OpenFile, hash: String?, contentType: String
  ) -> Response? {
    // Reproducible builds give all files one time of writing, so the system's own time counts.
    let (seconds, attoseconds) = file.version.changed.components
    let tag = "\"\(hash ?? "\(file.version.size)-\(seconds)-\(attoseconds / 1_000_000_000)")\""
    var headers: HTTPHeaders = ["ETag": tag, "Cache-Control": cacheControl]
    if request.hasCached(entityTag: tag) { return Response(status: .notModified, headers: headers) }

    headers.append("Content-Type", contentType)
    let range = 0..<file.version.size
    guard range.count > largestUnstreamedFile else {
      return file.read(range).map { Response(headers: headers, body: $0) }
    }
    return Response(headers: headers, file: FileRegion(range: range) { file.read($0) })
  }
}
