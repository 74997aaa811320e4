import WeftFoundation

/// The value of a `data-weft-island` attribute: an island's name and props, which a browser can
/// read but cannot change.
public enum IslandToken {
  /// What a token with a valid signature says.
  struct Claims {
    let island: String
    fileprivate let json: Data
  }

  private struct Payload<Props: Encodable>: Encodable {
    let island: String
    let props: Props
    let expires: Double?
  }

  private struct Header: Decodable {
    let island: String
    let expires: Double?
  }

  /// Keeps whatever else is signed with the same secret from passing for a token.
  private static let purpose = "island."
  private static let maximumLength = 64 << 10

  /// Makes a token for the ``Island`` called `name`. Without `expires` it is good for ever.
  ///
  /// - Throws: The error of encoding `props` as JSON.
  public static func sign(
    _ name: String, props: some Encodable, expires: Date? = nil, secret: String
  ) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    encoder.dateEncodingStrategy = .iso8601
    let claims = Payload(island: name, props: props, expires: expires?.timeIntervalSince1970)
    let payload = Base64URL.encode(try encoder.encode(claims))
    return "\(payload).\(Signature.of(purpose + payload, secret: secret))"
  }

  /// Nothing of a token is parsed before its signature is known to be good.
  static func verify(_ token: String, secrets: [String], at now: Date) throws(HTTPError) -> Claims {
    guard token.utf8.count <= maximumLength else {
      throw HTTPError(.badRequest, "The token is over 64 KiB. Pass an id, and load the rest.")
    }
    let parts = token.split(separator: ".", maxSplits: 1).map(String.init)
    guard parts.count == 2,
      secrets.contains(where: { Signature.isValid(parts[1], for: purpose + parts[0], secret: $0) })
    else {
      throw HTTPError(
        .forbidden, "The token's signature is wrong. It was altered, or made with another secret.")
    }
    // A misspelt `expires` would otherwise make a token last for ever.
    guard let json = Base64URL.decode(parts[0]),
      let header = try? JSONDecoder().decode(Header.self, from: json),
      let fields = try? JSONDecoder().decode([String: Unread].self, from: json),
      Set(fields.keys).isSubset(of: ["island", "props", "expires"])
    else {
      throw HTTPError(
        .badRequest, "The token must be JSON with island, props, an optional expires, and no more.")
    }
    if let expires = header.expires, expires <= now.timeIntervalSince1970 {
      throw HTTPError(.forbidden, "The token has expired.")
    }
    return Claims(island: header.island, json: json)
  }
}

extension IslandToken.Claims {
  /// The props as JSON, for a log.
  var propsText: String? {
    (try? SavedValue(json: Array(json))["props"]?.json()).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  func props<Props: Decodable>(as type: Props.Type) throws -> Props {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .custom(ScriptJSON.date)
    do {
      return try decoder.decode(Body<Props>.self, from: json).props
    } catch let error as DecodingError {
      throw HTTPError(.badRequest, "The token does not fit \(Props.self)\(error.place).")
    }
  }
}

private struct Body<Props: Decodable>: Decodable {
  let props: Props
}

private struct Unread: Decodable {
  init(from decoder: any Decoder) {}
}

extension DecodingError {
  /// Such as ` at props.customer`.
  fileprivate var place: String {
    let path: [any CodingKey] =
      switch self {
      case .keyNotFound(let key, let context): context.codingPath + [key]
      case .typeMismatch(_, let context), .valueNotFound(_, let context),
        .dataCorrupted(let context):
        context.codingPath
      @unknown default: []
      }
    return path.isEmpty ? "" : " at " + path.map(\.stringValue).joined(separator: ".")
  }
}
