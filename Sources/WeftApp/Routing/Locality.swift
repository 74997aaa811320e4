extension Request {
  /// Whether the path is under `/_weft/`, where no route of the app's applies.
  package var isReserved: Bool { pathSegments.first == "_weft" }

  /// Whether this is a slice of an upload, or asks for a download.
  var isTransfer: Bool { path.hasPrefix(TransferNames.pathPrefix) }

  /// Whether this is from a page that reaches its tab over HTTP, for want of a socket.
  var isPoll: Bool { path.hasPrefix("/_weft/poll") }

  /// Whether a program on this machine sent the request, and meant it for this machine.
  ///
  /// A loopback peer is not enough: it may be a proxy, or a browser on a site whose name has been
  /// pointed at 127.0.0.1.
  var isLocal: Bool {
    guard let clientAddress, Loopback.contains(clientAddress), let host = headers["Host"] else {
      return false
    }
    let name =
      host.hasPrefix("[") ? host.dropFirst().prefix { $0 != "]" } : host.prefix { $0 != ":" }
    let isForwarded = headers.fields.lazy.map { $0.name.lowercased() }.contains {
      $0 == "forwarded" || $0 == "x-real-ip" || $0.hasPrefix("x-forwarded-")
    }
    return Loopback.contains(String(name)) && !isForwarded
  }
}

/// The names and addresses that can only mean this machine.
package enum Loopback {
  package static func contains(_ host: String) -> Bool {
    let host = host.lowercased()
    // Browsers resolve these names themselves, and never ask DNS (RFC 6761 §6.3).
    if host == "localhost" || host.hasSuffix(".localhost") || host == "::1" { return true }
    let octets = host.trimmingPrefix("::ffff:").split(separator: ".").map { UInt8($0) }
    return octets.count == 4 && octets.first == 127 && !octets.contains(nil)
  }
}
