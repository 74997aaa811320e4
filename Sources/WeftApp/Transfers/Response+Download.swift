extension Response {
  /// A file that the browser saves and never shows, so it may be one that a visitor uploaded.
  ///
  /// The name can be any text, and its extension decides the media type.
  public static func download(_ name: String, bytes: [UInt8]) -> Response {
    Response(headers: .download(named: FileName.cleaning(name)), body: bytes)
  }
}

extension HTTPHeaders {
  static func download(named name: String) -> HTTPHeaders {
    [
      "Content-Type": MediaType.ofFile(named: name),
      "Content-Disposition": ContentDisposition.attachment(named: name),
      "X-Content-Type-Options": "nosniff",
      // Compressing a large file would hold up the event loop.
      "Cache-Control": "no-store, no-transform",
    ]
  }
}
