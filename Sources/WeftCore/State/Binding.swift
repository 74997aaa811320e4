/// Read and write access to state that another view owns. Get one with `$`: `Editor(text: $draft)`.
@propertyWrapper
@dynamicMemberLookup
public struct Binding<Value> {
  /// One word, since rows and their handlers hold bindings. One to a whole cell allocates nothing.
  @usableFromInline
  enum Storage {
    case cell(Cell<Value>)
    case accessors(Accessors)
  }

  @usableFromInline
  final class Accessors {
    let get: () -> Value
    let set: (Value) -> Void
    let source: [AnyHashable]?
    let annotation: BindingAnnotation?

    init(
      get: @escaping () -> Value, set: @escaping (Value) -> Void, source: [AnyHashable]?,
      annotation: BindingAnnotation?
    ) {
      self.get = get
      self.set = set
      self.source = source
      self.annotation = annotation
    }
  }

  @usableFromInline var storage: Storage

  /// The cell and the steps from it to the value; nil when that is not known.
  package var source: [AnyHashable]? {
    switch storage {
    case .cell(let cell): [ObjectIdentifier(cell)]
    case .accessors(let accessors): accessors.source
    }
  }

  /// What another module has attached, such as the rules for a field. Parts do not inherit it.
  package var annotation: BindingAnnotation? {
    get { if case .accessors(let accessors) = storage { accessors.annotation } else { nil } }
    set {
      let plain = self
      storage = .accessors(
        Accessors(
          get: { plain.wrappedValue }, set: { plain.wrappedValue = $0 }, source: source,
          annotation: newValue))
    }
  }

  /// Creates a binding from two closures. It equals no binding, so its reader is never skipped.
  public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    self.init(path: nil, get: get, set: set)
  }

  private init(path: [AnyHashable]?, get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    storage = .accessors(Accessors(get: get, set: set, source: path, annotation: nil))
  }

  /// Rewraps a binding, which lets a closure name its parameter `$value`.
  public init(projectedValue: Binding<Value>) {
    self = projectedValue
  }

  /// Creates a binding that equals the others to the same `source`.
  package init(source: AnyObject, get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    self.init(path: [ObjectIdentifier(source)], get: get, set: set)
  }

  @inlinable
  init(_ cell: Cell<Value>) {
    storage = .cell(cell)
  }

  init<Object: AnyObject>(_ object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>) {
    self.init(
      path: [ObjectIdentifier(object), keyPath], get: { object[keyPath: keyPath] },
      set: { object[keyPath: keyPath] = $0 })
  }

  /// A binding that always reads `value` and ignores writes.
  public static func constant(_ value: Value) -> Binding<Value> {
    Binding(get: { value }, set: { _ in })
  }

  /// The current value.
  public var wrappedValue: Value {
    get {
      switch storage {
      case .cell(let cell): cell.value
      case .accessors(let accessors): accessors.get()
      }
    }
    nonmutating set {
      switch storage {
      case .cell(let cell): cell.value = newValue
      case .accessors(let accessors): accessors.set(newValue)
      }
    }
  }

  /// The binding itself, to hand on to a child.
  public var projectedValue: Binding<Value> { self }

  /// A binding to one property of the value.
  public subscript<Part>(dynamicMember keyPath: WritableKeyPath<Value, Part>) -> Binding<Part> {
    part(
      keyPath, get: { wrappedValue[keyPath: keyPath] }, set: { wrappedValue[keyPath: keyPath] = $0 }
    )
  }

  /// A binding to the element with this id, like those that `ForEach` gives, or nil if there is none.
  public subscript<Element: Identifiable>(id id: Element.ID) -> Binding<Element>?
  where Value == [Element] {
    let elements = wrappedValue
    return elements.firstIndex { $0.id == id }.map { element(elements[$0], near: $0) }
  }

  /// Returns a binding that finds `element` by its id, because an index can go stale during an
  /// `await`.
  func element<Element: Identifiable>(_ element: Element, near hint: Int) -> Binding<Element>
  where Value == [Element] {
    func index(in elements: [Element]) -> Int? {
      if elements.indices.contains(hint), elements[hint].id == element.id { return hint }
      return elements.firstIndex { $0.id == element.id }
    }
    return part(
      element.id,
      get: {
        let elements = wrappedValue
        return index(in: elements).map { elements[$0] } ?? element
      },
      set: { if let index = index(in: wrappedValue) { wrappedValue[index] = $0 } })
  }

  private func part<Part>(
    _ step: AnyHashable, get: @escaping () -> Part, set: @escaping (Part) -> Void
  ) -> Binding<Part> {
    Binding<Part>(path: source.map { $0 + [step] }, get: get, set: set)
  }
}

extension Binding: Equatable {
  /// Whether both lead to the same state. A view that reads the value re-renders when it changes.
  @inlinable
  public static func == (lhs: Self, rhs: Self) -> Bool {
    if case .cell(let lhs) = lhs.storage, case .cell(let rhs) = rhs.storage { return lhs === rhs }
    return lhs.hasSameSource(as: rhs)
  }

  @usableFromInline
  func hasSameSource(as other: Self) -> Bool {
    source.map { $0 == other.source } == true && annotation === other.annotation
  }
}

/// A box, so that a binding without an annotation spends only a pointer on it.
package final class BindingAnnotation {
  package let value: Any

  package init(_ value: Any) {
    self.value = value
  }
}
