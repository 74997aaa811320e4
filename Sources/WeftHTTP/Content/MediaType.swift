/// What is known about the values of `Content-Type`.
package enum MediaType {
  /// The type of a file, by the extension of its name in any letter case.
  package static func ofFile(named name: String) -> String {
    let suffix = name.lastIndex(of: ".").map { name[$0...].dropFirst().lowercased() }
    let type = suffix.flatMap { byExtension[$0] } ?? "application/octet-stream"
    return type.hasPrefix("text/") ? type + "; charset=utf-8" : type
  }

  /// Whether gzip shrinks content of this type. Most media formats are compressed already.
  package static func isCompressible(_ contentType: String) -> Bool {
    let type = contentType.utf8.cut(at: ";").before.trimmedText.lowercased()
    return type.hasPrefix("text/") || type.hasSuffix("+json") || type.hasSuffix("+xml")
      || otherCompressibleTypes.contains(type)
  }

  private static let otherCompressibleTypes: Set = [
    "application/javascript", "application/json", "application/wasm", "application/xml",
    "font/otf", "font/ttf", "image/bmp", "image/x-icon",
  ]

  private static let byExtension = [
    "atom": "application/atom+xml",
    "avif": "image/avif",
    "bmp": "image/bmp",
    "css": "text/css",
    "csv": "text/csv",
    "gif": "image/gif",
    "gz": "application/gzip",
    "htm": "text/html",
    "html": "text/html",
    "ico": "image/x-icon",
    "ics": "text/calendar",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
    "js": "text/javascript",
    "json": "application/json",
    "m4a": "audio/mp4",
    "map": "application/json",
    "md": "text/markdown",
    "mjs": "text/javascript",
    "mov": "video/quicktime",
    "mp3": "audio/mpeg",
    "mp4": "video/mp4",
    "ogg": "audio/ogg",
    "otf": "font/otf",
    "pdf": "application/pdf",
    "png": "image/png",
    "rss": "application/rss+xml",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
    "txt": "text/plain",
    "vtt": "text/vtt",
    "wasm": "application/wasm",
    "wav": "audio/wav",
    "webm": "video/webm",
    "webmanifest": "application/manifest+json",
    "webp": "image/webp",
    "woff": "font/woff",
    "woff2": "font/woff2",
    "xhtml": "application/xhtml+xml",
    "xml": "application/xml",
    "zip": "application/zip",
  ]
}

/// The values of `Content-Disposition` (RFC 6266).
package enum ContentDisposition {
  /// Has a browser save the content as `name`, which can be any text.
  package static func attachment(named name: String) -> String {
    let plain = name.unicodeScalars.map { scalar in
      (" "..."~").contains(scalar) && !"\"\\%".unicodeScalars.contains(scalar) ? "\(scalar)" : "_"
    }
    return "attachment; filename=\"\(plain.joined())\"; filename*=UTF-8''\(name.escapedForURL)"
  }
}
