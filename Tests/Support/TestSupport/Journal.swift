import WeftTesting

/// What the views under test did, in order.
final class Journal: Equatable {
  private var entries: [String] = []

  static func == (lhs: Journal, rhs: Journal) -> Bool { lhs === rhs }

  func add(_ entry: String) { entries.append(entry) }

  /// Notes that a body ran.
  func render(_ name: String) -> EmptyView {
    add(name)
    return EmptyView()
  }

  func take() -> [String] {
    defer { entries = [] }
    return entries
  }
}
