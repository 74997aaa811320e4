import Synchronization

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

// A key path has no form that outlasts its process. So an order is saved by the names of its stored
// properties, or else by the title of the column that sorts by it.
extension ColumnSort: Codable {
  private enum CodingKeys: CodingKey { case property, column, isAscending }

  /// Reads an order by a stored property of a struct, or by a column that has been made.
  public init(from decoder: any Decoder) throws {
    let saved = try decoder.container(keyedBy: CodingKeys.self)
    let found =
      if let property = try saved.decodeIfPresent(String.self, forKey: .property) {
        Self.sort(by: property)
      } else {
        SortedColumns.sort(of: Row.self, titled: try saved.decode(String.self, forKey: .column))
      }
    guard let found else {
      throw DecodingError.dataCorrupted(
        .init(codingPath: [], debugDescription: "\(Row.self) has no such property or column."))
    }
    self = found
    isAscending = try saved.decode(Bool.self, forKey: .isAscending)
  }

  /// Writes an order. It throws for a computed property that no column sorts by.
  public func encode(to encoder: any Encoder) throws {
    var saved = encoder.container(keyedBy: CodingKeys.self)
    try saved.encode(isAscending, forKey: .isAscending)
    let property = String("\(keyPath)".trimmingPrefix("\\\(Row.self)."))
    if Self.sort(by: property)?.keyPath == keyPath {
      try saved.encode(property, forKey: .property)
    } else if let title = SortedColumns.title(sortingBy: keyPath) {
      try saved.encode(title, forKey: .column)
    } else {
      throw EncodingError.invalidValue(
        self, .init(codingPath: [], debugDescription: "No column of its own sorts by this."))
    }
  }

  private static func sort(by property: String) -> Self? {
    storedKeyPath(from: Row.self, through: property.split(separator: ".")).flatMap(sort(at:))
  }
}

// A sort order is saved inside arrays and an author's own types, which only a conformance reaches.
// swift-format-ignore: AvoidRetroactiveConformances
extension KeyPathComparator: @retroactive Codable {
  /// Reads a comparator as a ``ColumnSort`` is read.
  public init(from decoder: any Decoder) throws {
    self = try ColumnSort<Compared>(from: decoder).comparator
  }

  /// Writes a comparator as a ``ColumnSort`` is written. It throws for one with its own way to compare.
  public func encode(to encoder: any Encoder) throws {
    guard let sort = ColumnSort(self) else {
      throw EncodingError.invalidValue(
        self, .init(codingPath: [], debugDescription: "It has a comparator of its own."))
    }
    try sort.encode(to: encoder)
  }
}

/// The columns that this process has made for properties that are not stored in a struct.
enum SortedColumns {
  private struct Column: @unchecked Sendable {
    let title: String
    let keyPath: AnyKeyPath
    let sort: Any
  }

  /// Titles may come from data, so there has to be a limit.
  private static let mostColumns = 200
  private static let columns = Mutex<[ObjectIdentifier: [Column]]>([:])

  static func add<Row>(_ sort: ColumnSort<Row>, titled title: String) {
    guard MemoryLayout<Row>.offset(of: sort.keyPath) == nil else { return }
    let column = Column(title: title, keyPath: sort.keyPath, sort: sort)
    let type = ObjectIdentifier(Row.self)
    columns.withLock { columns in
      let known = columns[type, default: []]
      let isKnown = known.contains { $0.title == title && $0.keyPath == column.keyPath }
      if !isKnown, known.count < mostColumns { columns[type, default: []].append(column) }
    }
  }

  /// Returns nil unless exactly one column has this title.
  fileprivate static func sort<Row>(of _: Row.Type, titled title: String) -> ColumnSort<Row>? {
    let found = columns(of: Row.self).filter { $0.title == title }
    return found.count == 1 ? found.first?.sort as? ColumnSort<Row> : nil
  }

  fileprivate static func title<Row>(sortingBy keyPath: PartialKeyPath<Row>) -> String? {
    columns(of: Row.self).first { sort(of: Row.self, titled: $0.title)?.keyPath == keyPath }?.title
  }

  private static func columns(of type: Any.Type) -> [Column] {
    let type = ObjectIdentifier(type)
    return columns.withLock { $0[type] ?? [] }
  }
}
