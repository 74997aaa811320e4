extension Request {
  /// Whether `Accept-Encoding` allows gzip (RFC 9110 §12.5.3).
  var acceptsGzip: Bool {
    let codings = headers.list("Accept-Encoding").map {
      $0.lowercased().members(separatedBy: ";")
    }
    guard
      let coding = codings.first(where: { $0.first == "gzip" })
        ?? codings.first(where: { $0.first == "*" })
    else { return false }
    guard let weight = coding.first(where: { $0.hasPrefix("q=") }) else { return true }
    return (Double(weight.dropFirst(2)) ?? 0) > 0
  }

  /// Whether `If-None-Match` names `entityTag`, by weak comparison (RFC 9110 §13.1.2).
  package func hasCached(entityTag: String) -> Bool {
    headers.list("If-None-Match").contains {
      $0 == "*" || $0.trimmingPrefix("W/") == entityTag.trimmingPrefix("W/")
    }
  }
}
