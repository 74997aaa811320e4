#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// An order of rows by one of their properties. Strings are in the order of the page's locale, with
/// their numbers by value.
public struct ColumnSort<Row>: Hashable {
  /// The property.
  public let keyPath: PartialKeyPath<Row>
  /// Whether the smallest value comes first.
  public var isAscending: Bool
  fileprivate let isLess: (Row, Row) -> Bool
  private let makeComparator: (SortOrder) -> KeyPathComparator<Row>

  /// The same order as one of Foundation's.
  var comparator: KeyPathComparator<Row> { makeComparator(isAscending ? .forward : .reverse) }

  /// Creates an order by an optional property, in which nil comes first.
  public init<Value: Comparable>(_ keyPath: KeyPath<Row, Value?>, ascending: Bool = true) {
    self.keyPath = keyPath
    isAscending = ascending
    isLess = { first, second in
      second[keyPath: keyPath].map { other in first[keyPath: keyPath].map { $0 < other } ?? true }
        ?? false
    }
    makeComparator = {
      KeyPathComparator(
        unsafeBitCast(keyPath, to: (any KeyPath<Row, Value?> & Sendable).self), order: $0)
    }
  }

  /// Returns nil for a comparator that has been given a way of its own to compare.
  init?(_ comparator: KeyPathComparator<Row>) {
    guard let sort = Self.sort(at: comparator.keyPath) else { return nil }
    self = sort
    isAscending = comparator.order == .forward
    guard self.comparator == comparator else { return nil }
  }

  /// Returns the order by a key path, if its values can be compared.
  static func sort(at path: AnyKeyPath) -> Self? {
    func plain<Value: Comparable>(_: Value.Type) -> Self? {
      (path as? KeyPath<Row, Value>).map { Self($0) }
    }
    func optional<Value: Comparable>(_: Value.Type) -> Self? {
      (path as? KeyPath<Row, Value?>).map { Self($0) }
    }
    let valueType = type(of: path).valueType
    if let comparable = valueType as? any Comparable.Type { return plain(comparable) }
    guard let wrapped = (valueType as? any OptionalType.Type)?.wrappedType as? any Comparable.Type
    else { return nil }
    return optional(wrapped)
  }

  /// Creates an order: `ColumnSort(\Person.age, ascending: false)`.
  public init<Value: Comparable>(_ keyPath: KeyPath<Row, Value>, ascending: Bool = true) {
    makeComparator = {
      KeyPathComparator(
        unsafeBitCast(keyPath, to: (any KeyPath<Row, Value> & Sendable).self), order: $0)
    }
    self.keyPath = keyPath
    isAscending = ascending
    isLess = { $0[keyPath: keyPath] < $1[keyPath: keyPath] }
  }

  /// Whether both sort by the same property in the same direction.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.keyPath == rhs.keyPath && lhs.isAscending == rhs.isAscending
  }

  /// Hashes the property and the direction.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(keyPath)
    hasher.combine(isAscending)
  }
}

extension Sequence {
  /// The elements in the first of these orders. Each further one breaks the ties that are left.
  ///
  /// - Parameter locale: By default, that of the view whose body or handler is running.
  public func sorted(using order: [ColumnSort<Element>], locale: Locale? = nil) -> [Element] {
    let rows = Array(self)
    return rows.sorted(by: order.map { $0.test(of: rows, in: locale) })
  }

  /// The elements in the order of Foundation's comparators. Strings are in that of the page's locale.
  public func sorted(using order: [KeyPathComparator<Element>]) -> [Element] {
    let rows = Array(self)
    return rows.sorted(
      by: order.map { comparator in
        ColumnSort(comparator)?.test(of: rows, in: nil) ?? {
          comparator.compare(rows[$0], rows[$1]) == .orderedAscending
        }
      })
  }
}

extension Array {
  /// Sorts the elements by Foundation's comparators. Strings are in the order of the page's locale.
  public mutating func sort(using order: [KeyPathComparator<Element>]) {
    self = sorted(using: order)
  }

  /// Each test says whether the element at one position comes before that at another.
  fileprivate func sorted(by tests: [(Int, Int) -> Bool]) -> [Element] {
    let order = indices.sorted { first, second in
      for precedes in tests {
        if precedes(first, second) { return true }
        if precedes(second, first) { return false }
      }
      return false
    }
    return order.map { self[$0] }
  }
}

extension ColumnSort {
  /// Returns a test of whether one of `rows` comes before another, by their positions.
  fileprivate func test(of rows: [Row], in locale: Locale?) -> (Int, Int) -> Bool {
    let texts =
      (keyPath as? KeyPath<Row, String>).map { path in rows.map { $0[keyPath: path] } }
      ?? (keyPath as? KeyPath<Row, String?>).map { path in rows.map { $0[keyPath: path] ?? "" } }
    let isLess: (Int, Int) -> Bool =
      texts.map {
        collation(of: $0, in: locale ?? (EnvironmentValues.current ?? EnvironmentValues()).locale)
      }
      ?? { self.isLess(rows[$0], rows[$1]) }
    return isAscending ? isLess : { isLess($1, $0) }
  }
}

private protocol OptionalType {
  static var wrappedType: Any.Type { get }
}

extension Optional: OptionalType {
  fileprivate static var wrappedType: Any.Type { Wrapped.self }
}
