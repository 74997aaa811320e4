/// One item in the content of a mount operation.
package enum MountItem: Equatable, Decodable, Sendable {
  /// Defines a template, makes it the current one, and is its first instance.
  case definition(id: Int, parts: [Part])
  /// Makes a known template the current one.
  case selection(id: Int)
  /// An instance of the current template.
  case instance([Override])

  /// A piece of a template, with the values of its first instance.
  package enum Part: Equatable, Decodable, Sendable {
    case text(String)
    case slot(count: Int)
    /// `attributes` alternates names and values.
    case element(name: String, attributes: [String?], children: [Part])

    package init(from decoder: any Decoder) throws {
      if var fields = try? decoder.unkeyedContainer() {
        self = try .element(
          name: fields.decode(String.self), attributes: fields.decode([String?].self),
          children: fields.decodeRest())
      } else {
        self = try (try? String(from: decoder)).map(Part.text) ?? .slot(count: Int(from: decoder))
      }
    }
  }

  /// How an instance differs from its template, in document order.
  package enum Override: Equatable, Decodable, Sendable {
    case skip(Int)
    case value(String?)
    case slot(count: Int)

    package init(from decoder: any Decoder) throws {
      if let value = try? Result(catching: { try String?(from: decoder) }).map(Self.value).get() {
        self = value
      } else if let count = try? Int(from: decoder) {
        self = .skip(count)
      } else {
        var fields = try decoder.unkeyedContainer()
        self = .slot(count: try fields.decode(Int.self))
      }
    }
  }

  private enum Key: CodingKey {
    case id, parts
  }

  package init(from decoder: any Decoder) throws {
    if var overrides = try? decoder.unkeyedContainer() {
      self = .instance(try overrides.decodeRest())
    } else if let id = try? Int(from: decoder) {
      self = .selection(id: id)
    } else {
      let fields = try decoder.container(keyedBy: Key.self)
      self = try .definition(
        id: fields.decode(Int.self, forKey: .id), parts: fields.decode([Part].self, forKey: .parts))
    }
  }
}
