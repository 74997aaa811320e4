extension PatchLog {
  /// What a service returned or threw for one call.
  package struct Answer: Equatable, Sendable {
    private static let cancellation = "CancellationError"

    /// The service and its method, such as `Store.ticket(_:)`.
    package let source: String
    /// Which of the tab's calls of that method this is, counted from 1. It is nil for a standing
    /// answer, which a replay gives at once and as often as it is asked for.
    package var call: Int?
    package var json: String
    /// The mangled name of an error's type, or empty if `json` is only the error's description.
    package var errorType: String?
    /// The generated ids that the call was about.
    package var ids: [String] = []
  }
}

extension PatchLog.Answer {
  /// Returns nil for a value that does not encode.
  package init?(
    _ result: Result<some Encodable, any Error>, from source: String, call: Int?,
    about ids: [String]
  ) {
    var errorType: String?
    let json: String?
    switch result {
    case .success(let value):
      json = try? Payload.encode(value)
    case .failure(let error):
      func plainName<Failure: Error>(of error: Failure) -> String? {
        PlainEnum<Failure>()?.name(of: error)
      }
      let whole = (error as? any Codable ?? plainName(of: error)).flatMap {
        try? Payload.encode($0)
      }
      let name = whole == nil ? nil : _mangledTypeName(type(of: error))
      // The name of a private type holds an address, and so leads nowhere in another process.
      let isNamed = name.map { !$0.contains("$") } == true
      errorType = isNamed ? name : error is CancellationError ? Self.cancellation : ""
      json = isNamed ? whole : try? Payload.encode("\(error)")
    }
    guard let json else { return nil }
    self.init(source: source, call: call, json: json, errorType: errorType, ids: ids)
  }

  /// Returns the value, or throws the error that the service threw.
  package func value<Value: Decodable>(as type: Value.Type) throws -> Value {
    guard let errorType else {
      do { return try Payload.decode(type, from: json) } catch {
        throw RecordedError(description: "The answer of \(source) does not decode today. \(error)")
      }
    }
    if errorType == Self.cancellation { throw CancellationError() }
    let known = errorType.isEmpty ? nil : _typeByName(errorType) as? any Error.Type
    if let known = known as? any (Decodable & Error).Type {
      throw try Payload.decode(known, from: json)
    }
    let text = (try? Payload.decode(String.self, from: json)) ?? json
    func plainCase<Failure: Error>(of _: Failure.Type) -> (any Error)? {
      PlainEnum<Failure>()?.value(named: text)
    }
    throw known.flatMap { plainCase(of: $0) } ?? RecordedError(description: text)
  }
}

/// Stands in a replay for an error of a recorded service, if that error's type is private, or is neither
/// `Codable` nor a plain enum.
public struct RecordedError: Error, CustomStringConvertible {
  /// The description of the error that the service threw.
  public let description: String
}
