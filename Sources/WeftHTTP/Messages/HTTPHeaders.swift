/// Header fields, in order. Names match in any letter case.
///
/// Whatever is stored is safe to send: control characters in a value become spaces, and a field
/// whose name is not an HTTP token is left out. A visitor's text therefore cannot split a response.
public struct HTTPHeaders: Hashable, Sendable, ExpressibleByDictionaryLiteral {
  /// One name and its value.
  public struct Field: Hashable, Sendable {
    /// The name, in the letter case it was given.
    public let name: String
    /// The value.
    public let value: String

    /// Whether the values are the same, and the names are in any letter case.
    public static func == (lhs: Field, rhs: Field) -> Bool {
      lhs.name.matchesIgnoringCase(rhs.name) && lhs.value == rhs.value
    }

    /// Hashes the value, and the name in lower case.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(name.lowercased())
      hasher.combine(value)
    }
  }

  /// Every field, in the order it was added.
  public private(set) var fields: [Field] = []

  /// Creates headers from names and values. A name may repeat.
  public init(dictionaryLiteral elements: (String, String)...) {
    for (name, value) in elements { append(name, value) }
  }

  /// Creates headers from a list of names and values, such as another server's.
  public init(_ fields: some Sequence<(String, String)>) {
    for (name, value) in fields { append(name, value) }
  }

  /// The first value for a name. Setting it replaces every field of that name.
  public subscript(name: String) -> String? {
    get { fields.first { $0.name.matchesIgnoringCase(name) }?.value }
    set {
      fields.removeAll { $0.name.matchesIgnoringCase(name) }
      if let newValue { append(name, newValue) }
    }
  }

  /// Adds a field, keeping any others of the same name.
  public mutating func append(_ name: String, _ value: String) {
    guard name.utf8.isToken else { return }
    let safeValue =
      value.utf8.allSatisfy(\.isFieldContent)
      ? value : String(decoding: value.utf8.map { $0.isFieldContent ? $0 : .space }, as: UTF8.self)
    fields.append(Field(name: name, value: safeValue))
  }

  /// Every value for a name, in order.
  public func values(for name: String) -> [String] {
    fields.filter { $0.name.matchesIgnoringCase(name) }.map(\.value)
  }

  /// The members of a comma-separated list, across all the fields that carry it.
  package func list(_ name: String) -> [String] {
    values(for: name).flatMap { $0.members(separatedBy: ",") }
  }

  func list(_ name: String, contains member: String) -> Bool {
    list(name).contains { $0.matchesIgnoringCase(member) }
  }
}

extension HTTPHeaders: Sequence {
  /// Goes through every field, in the order it was added.
  public func makeIterator() -> IndexingIterator<[Field]> { fields.makeIterator() }
}
