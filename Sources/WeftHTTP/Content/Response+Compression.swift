extension Response {
  /// Smaller bodies gain less than gzip's own header costs; larger ones would hold up the caller.
  private static let sizesWorthCompressing = 256...(16 << 20)

  /// The response gzipped, if the client accepts that and it helps.
  package func compressed(for request: Request) -> Response {
    guard isWorthCompressing else { return self }
    var response = self
    if !headers.list("Vary", contains: "Accept-Encoding") {
      response.headers["Vary"] = (headers.list("Vary") + ["Accept-Encoding"])
        .joined(separator: ", ")
    }
    guard request.acceptsGzip, let gzipped = gzippedBody() else { return response }
    response.body = gzipped
    response.headers["Content-Encoding"] = "gzip"
    // A strong tag promises the same bytes, and these are not.
    if let tag = headers["ETag"], !tag.hasPrefix("W/") { response.headers["ETag"] = "W/" + tag }
    return response
  }

  /// The body gzipped, or `nil` if that gains nothing.
  func gzippedBody() -> [UInt8]? {
    guard isWorthCompressing else { return nil }
    let gzipped = Gzip.compress(body)
    return gzipped.count < body.count ? gzipped : nil
  }

  private var isWorthCompressing: Bool {
    Self.sizesWorthCompressing.contains(body.count)
      && headers["Content-Type"].map(MediaType.isCompressible) == true
      && headers["Content-Encoding"] == nil && headers["Content-Range"] == nil
      && !headers.list("Cache-Control", contains: "no-transform")
  }
}
