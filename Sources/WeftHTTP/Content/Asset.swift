/// Content that is served many times from memory, so it is hashed and gzipped once.
package struct Asset: Sendable {
  /// Sixteen hexadecimal digits that change whenever the content does.
  package let hash: String

  private let bytes: [UInt8]
  private let gzipped: [UInt8]?
  private let contentType: String
  private let cacheControl: String

  package init(bytes: [UInt8], contentType: String, cacheControl: String) {
    self.bytes = bytes
    self.contentType = contentType
    self.cacheControl = cacheControl
    hash = Self.hash(of: bytes)
    gzipped = Response(headers: ["Content-Type": contentType], body: bytes).gzippedBody()
  }

  package static func hash(of bytes: [UInt8]) -> String {
    Hash.sha256(bytes).prefix(8).map(\.hexDigits).joined()
  }

  /// The memory that the content takes.
  package var byteCount: Int { bytes.count + (gzipped?.count ?? 0) }

  /// The content in the best encoding that the client accepts, or 304 if the client has it.
  package func response(to request: Request) -> Response {
    let encoded = request.acceptsGzip ? gzipped : nil
    // The tag is weak because it stands for both encodings.
    let tag = "W/\"\(hash)\""
    var headers: HTTPHeaders = ["ETag": tag, "Cache-Control": cacheControl]
    if gzipped != nil { headers.append("Vary", "Accept-Encoding") }
    if request.hasCached(entityTag: tag) { return Response(status: .notModified, headers: headers) }

    headers.append("Content-Type", contentType)
    if encoded != nil { headers.append("Content-Encoding", "gzip") }
    return Response(headers: headers, body: encoded ?? bytes)
  }
}
