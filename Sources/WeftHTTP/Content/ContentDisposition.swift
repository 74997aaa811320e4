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
