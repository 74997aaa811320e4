/// An order of rows by one of their properties. Strings compare without regard to case.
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
    if let text = keyPath as? KeyPath<Row, String> {
      isLess = { $0[keyPath: text].lowercased() < $1[keyPath: text].lowercased() }
    } else {
      isLess = { $0[keyPath: keyPath] < $1[keyPath: keyPath] }
    }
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
  public func sorted(using order: [ColumnSort<Element>]) -> [Element] {
    sorted { first, second in
      for sort in order {
        if sort.isLess(first, second) { return sort.isAscending }
        if sort.isLess(second, first) { return !sort.isAscending }
      }
      return false
    }
  }
}
