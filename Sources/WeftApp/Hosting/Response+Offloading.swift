extension Response {
  /// Gzip takes a few milliseconds over this many bytes.
  private static let mostToCompressOnTheLoop = 128 << 10

  /// The response gzipped, on another thread if that would hold up the tabs on this one.
  func compressedWithoutBlocking(for request: Request) async -> Response {
    guard body.count > Self.mostToCompressOnTheLoop else { return compressed(for: request) }
    return await offload { compressed(for: request) }
  }
}
