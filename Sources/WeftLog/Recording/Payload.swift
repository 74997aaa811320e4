#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Values as they travel between nodes and stand in logs: JSON, with sorted keys.
package enum Payload {
  package static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  package static func decode<Value: Decodable>(_ type: Value.Type, from json: String) throws
    -> Value
  {
    try JSONDecoder().decode(type, from: Data(json.utf8))
  }
}
