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
  }
}

extension PatchLog.Answer {
  /// Returns nil for a value that does not encode.
  package init?(_ result: Result<some Encodable, any Error>, from source: String, call: Int?) {
    var errorType: String?
    let json: String?
    switch result {
    case .success(let value):
      json = try? Payload.encode(value)
    case .failure(let error):
      let whole = (error as? any Codable).flatMap { try? Payload.encode($0) }
      let name = whole == nil ? nil : _mangledTypeName(type(of: error))
      // The name of a private type holds an address, and so leads nowhere in another process.
      let isNamed = name.map { !$0.contains("$") } == true
      errorType = isNamed ? name : error is CancellationError ? Self.cancellation : ""
      json = isNamed ? whole : try? Payload.encode("\(error)")
    }
    guard let json else { return nil }
    self.init(source: source, call: call, json: json, errorType: errorType)
  }

  /// Returns the value, or throws the error that the service threw.
  package func value<Value: Decodable>(as type: Value.Type) throws -> Value {
    guard let errorType else {
      do { return try Payload.decode(type, from: json) } catch {
        throw RecordedError(description: "The answer of \(source) does not decode today. \(error)")
      }
    }
    if errorType == Self.cancellation { throw CancellationError() }
    if !errorType.isEmpty, let known = _typeByName(errorType) as? any (Decodable & Error).Type {
      throw try Payload.decode(known, from: json)
    }
    throw RecordedError(description: (try? Payload.decode(String.self, from: json)) ?? json)
  }
}

/// Stands in a replay for an error of a recorded service, if that error's type is not `Codable`.
public struct RecordedError: Error, CustomStringConvertible {
  /// The description of the error that the service threw.
  public let description: String
}
