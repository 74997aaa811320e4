import WeftFoundation

/// A value as JSON that is not text yet. It is made on an event loop, and written out elsewhere.
package enum SavedValue: Hashable, Sendable {
  case null
  case bool(Bool)
  case integer(Int)
  case double(Double)
  case string(String)
  case array([SavedValue])
  case object([String: SavedValue])
  /// A long collection that has not been encoded, since most of it may be stored already.
  case deferred(DeferredValue)
  /// A value that is text already, on its way to the store.
  case json([UInt8])

  /// Whether it is nil, false, zero or empty, or has only such properties.
  package var isBlank: Bool {
    switch self {
    case .null: true
    case .bool(let flag): !flag
    case .integer(let number): number == 0
    case .double(let number): number == 0
    case .string(let text): text.isEmpty
    case .array(let items): items.isEmpty
    // An enum's case is a key with an empty object.
    case .object(let fields): fields.values.allSatisfy { $0.isBlank && $0 != .object([:]) }
    case .deferred, .json: false
    }
  }

  /// Whether this value, whose property has gone, may be what a new property should hold in place of
  /// `initial`, because the property has only been renamed.
  package func mayBelong(inPlaceOf initial: SavedValue) -> Bool {
    switch (self, initial) {
    case (.bool, .bool), (.string, .string), (.array, .array), (.object, .object),
      (.integer, .integer), (.double, .double), (.integer, .double), (.double, .integer):
      self != initial
    default: false
    }
  }

  package var fields: [String: SavedValue]? {
    if case .object(let fields) = self { fields } else { nil }
  }

  package var text: String? {
    if case .string(let text) = self { text } else { nil }
  }

  var isScalar: Bool {
    switch self {
    case .array, .object, .deferred, .json: false
    default: true
    }
  }

  package subscript(key: String) -> SavedValue? { fields?[key] }
}

extension SavedValue: Codable {
  package func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .null: try container.encodeNil()
    case .bool(let flag): try container.encode(flag)
    case .integer(let number): try container.encode(number)
    case .double(let number): try container.encode(number)
    case .string(let text): try container.encode(text)
    case .array(let items): try container.encode(items)
    case .object(let fields): try container.encode(fields)
    case .deferred, .json: try container.encode(expanded())
    }
  }

  package init(json: [UInt8]) throws {
    self = try JSONDecoder().decode(Self.self, from: Data(json))
  }

  /// Returns the value with all of its parts encoded.
  package func expanded() throws -> SavedValue {
    switch self {
    case .deferred(let value): try value.opened().expanded()
    case .json(let bytes): try SavedValue(json: bytes)
    case .array(let items): .array(try items.map { try $0.expanded() })
    case .object(let fields): .object(try fields.mapValues { try $0.expanded() })
    default: self
    }
  }

  /// Writes the value as JSON directly, since a `JSONEncoder` would build the whole tree once more.
  /// Only a deferred part can throw.
  package func json() throws -> [UInt8] {
    if case .json(let bytes) = self { return bytes }
    var json = JSONWriter(keepsNUL: true)
    try write(to: &json)
    return json.bytes
  }

  func write(to json: inout JSONWriter) throws {
    switch self {
    case .null: json.write(literal: "null")
    case .bool(let flag): json.write(literal: flag.description)
    case .integer(let number): json.write(number)
    case .double(let number): json.write(literal: number.description)
    case .string(let text): json.write(text)
    case .deferred(let value): try value.write(to: &json)
    case .json(let bytes): json.write(json: bytes)
    case .array(let items):
      json.open("[")
      for item in items { try item.write(to: &json) }
      json.close("]")
    case .object(let fields):
      json.open("{")
      for (key, value) in fields {
        json.key(key)
        try value.write(to: &json)
      }
      json.close("}")
    }
  }

  package init(from decoder: any Decoder) throws {
    let json = try decoder.singleValueContainer()
    if json.decodeNil() {
      self = .null
    } else if let text = try? json.decode(String.self) {
      self = .string(text)
    } else if let number = try? json.decode(Double.self) {
      let whole = number == number.rounded() ? try? json.decode(Int.self) : nil
      self = whole.map(Self.integer) ?? .double(number)
    } else if let flag = try? json.decode(Bool.self) {
      self = .bool(flag)
    } else if decoder.isArray {
      self = .array(try json.decode([SavedValue].self))
    } else {
      self = .object(try json.decode([String: SavedValue].self))
    }
  }
}

extension Decoder {
  fileprivate var isArray: Bool { (try? unkeyedContainer()) != nil }
}

extension SavedValue {
  /// Roughly the size of the value as JSON.
  package var byteCount: Int {
    switch self {
    case .null, .bool: 5
    case .integer, .double: 8
    case .deferred(let value): value.count * 2
    case .json(let bytes): bytes.count
    case .string(let text): text.utf8.count + 3
    case .array(let items): items.reduce(2) { $0 + $1.byteCount }
    case .object(let fields): fields.reduce(2) { $0 + $1.key.utf8.count + 3 + $1.value.byteCount }
    }
  }
}
