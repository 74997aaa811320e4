import Observation

/// A value that a view owns. It lives on the server, once per tab, as long as the view's identity.
///
/// To start from a prop, set it in `init`: `_count = State(initialValue: start)`. Later values of
/// the prop are ignored until the view's ``View/key(_:)`` changes.
@propertyWrapper
public struct State<Value> {
  private enum Storage {
    case initial(Value)
    case mounted(Cell<Value>)
  }

  private var storage: Storage

  /// Creates state with its first value.
  public init(wrappedValue: Value) {
    storage = .initial(wrappedValue)
  }

  /// Creates state with its first value.
  public init(initialValue: Value) {
    self.init(wrappedValue: initialValue)
  }

  /// The current value. Setting it re-renders the views that read it.
  public var wrappedValue: Value {
    get {
      switch storage {
      case .initial(let value): value
      case .mounted(let cell): cell.value
      }
    }
    nonmutating set {
      if case .mounted(let cell) = storage { cell.value = newValue }
    }
  }

  /// A binding through which a child can read and write the value.
  public var projectedValue: Binding<Value> {
    switch storage {
    case .initial(let value): .constant(value)
    case .mounted(let cell): Binding(cell)
    }
  }
}

extension State where Value: ExpressibleByNilLiteral {
  /// Creates state that starts as `nil`.
  public init() {
    self.init(wrappedValue: nil)
  }
}

extension State: Equatable {
  /// Always true: state is not a prop, so it has no say in whether a view is skipped.
  public static func == (lhs: Self, rhs: Self) -> Bool { true }
}

extension State: MountedProperty {
  static var ownsCell: Bool { true }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    if cellIndex == node.cells.count {
      node.cells.append(Cell(wrappedValue, tree: node.tree, owner: node))
      // For the rest of the page's life, which spares every other cell a check when it goes.
      if Value.self is AnyClass, Value.self is any Observable.Type { node.tree.startObserving() }
    }
    storage = .mounted(unsafeDowncast(node.cells[cellIndex], to: Cell<Value>.self))
  }
}
