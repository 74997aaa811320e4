/// A value that a view owns. It lives on the server, once per tab, as long as the view's identity.
///
/// To start from a prop, set it in `init`: `_count = State(initialValue: start)`. Later values of
/// the prop are ignored until the view's ``View/key(_:)`` changes.
///
/// The value is saved, and so outlasts a restart of the server, if it is `Codable`, a plain enum or
/// an `@Observable` object of such values. If any other value changes, a restart starts its view
/// fresh.
@propertyWrapper
public struct State<Value> {
  @usableFromInline
  enum Storage {
    case initial(Value, isSaved: Bool, ownsObject: Bool)
    case mounted(Cell<Value>)
  }

  @usableFromInline var storage: Storage

  /// Creates state with its first value.
  @inlinable
  public init(wrappedValue: consuming Value) {
    let ownsObject = isNewObject(&wrappedValue, isFromWrapper: true)
    storage = .initial(wrappedValue, isSaved: true, ownsObject: ownsObject)
  }

  /// Creates state that starts afresh after a restart: `@State(saved: false) var isBusy = false`.
  @inlinable
  public init(wrappedValue: consuming Value, saved: Bool) {
    let ownsObject = isNewObject(&wrappedValue, isFromWrapper: true)
    storage = .initial(wrappedValue, isSaved: saved, ownsObject: ownsObject)
  }

  /// Creates state with its first value, in a view's `init`.
  public init(initialValue: consuming Value, saved: Bool = true) {
    let ownsObject = isNewObject(&initialValue, isFromWrapper: false)
    storage = .initial(initialValue, isSaved: saved, ownsObject: ownsObject)
  }

  /// The current value. Setting it re-renders the views that read it.
  @inlinable
  public var wrappedValue: Value {
    get {
      switch storage {
      case .initial(let value, _, _): value
      case .mounted(let cell): cell.value
      }
    }
    nonmutating set {
      if case .mounted(let cell) = storage { cell.value = newValue }
    }
    nonmutating _modify {
      switch storage {
      case .initial(var value, _, _): yield &value
      case .mounted(let cell): yield &cell.value
      }
    }
  }

  /// A binding through which a child can read and write the value.
  @inlinable
  public var projectedValue: Binding<Value> {
    switch storage {
    case .initial(let value, _, _): .constant(value)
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

/// A property of a view that is not mounted, which may hold an object that was made for it.
package protocol ObjectOwner {
  var ownedObject: AnyObject? { get }
}

extension State: ObjectOwner {
  package var ownedObject: AnyObject? {
    if case .initial(let value, _, ownsObject: true) = storage { value as AnyObject } else { nil }
  }
}

extension State: MountedProperty {
  static var cellType: Any.Type? { Value.self }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    if cellIndex == node.cells.count {
      // Observing goes on for the rest of the page's life, which spares every other cell a check
      // when it goes.
      if node.type.hasObservableState { node.tree.startObserving() }
      let cell = Cell(wrappedValue, tree: node.tree, owner: node)
      node.cells.append(cell)
      switch storage {
      case .initial(_, let isSaved, let ownsObject):
        cell.ownsObject = ownsObject
        if isSaved { cell.startSaving(at: cellIndex) }
      case .mounted(let other):
        if other.savedIndex != nil { cell.startSaving(at: cellIndex) }
      }
    }
    let cell = unsafeDowncast(node.cells[cellIndex], to: Cell<Value>.self)
    if cell.comparesFirstValues, case .initial(let value, _, _) = storage {
      cell.compareFirstValue(with: value)
    }
    storage = .mounted(cell)
  }
}

/// Returns whether `value` is an object that nothing else refers to.
///
/// In a debug build, the code that the compiler writes around a property wrapper holds its argument
/// once more.
@inlinable
func isNewObject<Value>(_ value: inout Value, isFromWrapper: Bool) -> Bool {
  guard MemoryLayout<Value>.size == MemoryLayout<AnyObject>.size, Value.self is AnyClass else {
    return false
  }
  let mostReferences = isFromWrapper && _isDebugAssertConfiguration() ? 2 : 1
  return withUnsafeMutablePointer(to: &value) { referenceCount(at: $0) <= mostReferences }
    || TaskScope.hasEarlyWork(of: value as AnyObject)
}

/// Returns how many references there are to the object that the one at `address` leads to.
///
/// `isKnownUniquelyReferenced` will not do, since an `AnyObject` is copied on its way there.
@inlinable
package func referenceCount(at address: UnsafeRawPointer) -> Int {
  retainCount(of: address.load(as: UnsafeRawPointer.self))
}

@usableFromInline @_silgen_name("swift_retainCount")
func retainCount(of object: UnsafeRawPointer) -> Int
