import Observation

/// A value that a view owns. It lives on the server, once per tab, as long as the view's identity.
///
/// To start from a prop, set it in `init`: `_count = State(initialValue: start)`. Later values of
/// the prop are ignored until the view's ``View/key(_:)`` changes.
///
/// A `Codable` value is saved, and so outlasts a restart of the server.
@propertyWrapper
public struct State<Value> {
  @usableFromInline
  enum Storage {
    case initial(Value, isSaved: Bool)
    case mounted(Cell<Value>)
  }

  @usableFromInline var storage: Storage

  private var isSaved: Bool {
    switch storage {
    case .initial(_, let isSaved): isSaved
    case .mounted(let cell): cell.savedIndex != nil
    }
  }

  /// Creates state with its first value.
  @inlinable
  public init(wrappedValue: Value) {
    self.init(wrappedValue: wrappedValue, saved: true)
  }

  /// Creates state that starts afresh after a restart: `@State(saved: false) var isBusy = false`.
  @inlinable
  public init(wrappedValue: Value, saved: Bool) {
    storage = .initial(wrappedValue, isSaved: saved)
  }

  /// Creates state with its first value, in a view's `init`.
  public init(initialValue: Value, saved: Bool = true) {
    self.init(wrappedValue: initialValue, saved: saved)
  }

  /// The current value. Setting it re-renders the views that read it.
  @inlinable
  public var wrappedValue: Value {
    get {
      switch storage {
      case .initial(let value, _): value
      case .mounted(let cell): cell.value
      }
    }
    nonmutating set {
      if case .mounted(let cell) = storage { cell.value = newValue }
    }
  }

  /// A binding through which a child can read and write the value.
  @inlinable
  public var projectedValue: Binding<Value> {
    switch storage {
    case .initial(let value, _): .constant(value)
    case .mounted(let cell): Binding(cell)
    }
  }
}

extension State where Value: ExpressibleByNilLiteral {
  /// Creates state that starts as `nil`.
  public init() {
    self.init(wrappedValue: nil)
  }

  /// Creates state that starts as `nil`, and with false does so again after a restart.
  public init(saved: Bool) {
    self.init(wrappedValue: nil, saved: saved)
  }
}

extension State: Equatable {
  /// Always true: state is not a prop, so it has no say in whether a view is skipped.
  public static func == (lhs: Self, rhs: Self) -> Bool { true }
}

extension State: MountedProperty {
  static var ownsCell: Bool { true }
  static var codableType: (any Codable.Type)? { Value.self as? any Codable.Type }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    if cellIndex == node.cells.count {
      // Observing goes on for the rest of the page's life, which spares every other cell a check
      // when it goes.
      if Value.self is AnyClass, Value.self is any Observable.Type { node.tree.startObserving() }
      let cell = Cell(wrappedValue, tree: node.tree, owner: node)
      node.cells.append(cell)
      if isSaved { cell.restore(in: node, at: cellIndex) }
    }
    storage = .mounted(unsafeDowncast(node.cells[cellIndex], to: Cell<Value>.self))
  }
}
