import WeftFoundation

/// An order of rows by one of their properties. Strings are in the order of the page's locale, with
/// their numbers by value.
public struct ColumnSort<Row>: Hashable {
  /// The property.
  public let keyPath: PartialKeyPath<Row>
  /// Whether the smallest value comes first.
  public var isAscending: Bool
  fileprivate let isLess: (Row, Row) -> Bool

  /// Creates an order: `ColumnSort(\Person.age, ascending: false)`.
  public init(_ keyPath: KeyPath<Row, some Comparable>, ascending: Bool = true) {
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
    let tests = order.map { sort -> (Int, Int) -> Bool in
      guard let text = sort.keyPath as? KeyPath<Element, String> else {
        return { sort.isLess(rows[$0], rows[$1]) }
      }
      let locale = locale ?? (EnvironmentValues.current ?? EnvironmentValues()).locale
      return collation(of: rows.map { $0[keyPath: text] }, in: locale)
    }
    let sorted = rows.indices.sorted { first, second in
      for (sort, isLess) in zip(order, tests) {
        if isLess(first, second) { return sort.isAscending }
        if isLess(second, first) { return !sort.isAscending }
      }
      return false
    }
    return sorted.map { rows[$0] }
  }
}
