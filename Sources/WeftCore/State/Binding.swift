/// Read and write access to state that another view owns. Get one with `$`: `Editor(text: $draft)`.
@propertyWrapper
@dynamicMemberLookup
public struct Binding<Value> {
  private let get: () -> Value
  private let set: (Value) -> Void
  /// The cell and the steps from it to the value; nil when that is not known.
  package private(set) var source: [AnyHashable]?
  /// What another module has attached, such as the rules for a field. Parts do not inherit it.
  package var annotation: BindingAnnotation?

  /// Creates a binding from two closures. It equals no binding, so its reader is never skipped.
  public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    self.get = get
    self.set = set
  }

  /// Rewraps a binding, which lets a closure name its parameter `$value`.
  public init(projectedValue: Binding<Value>) {
    self = projectedValue
  }

  /// Creates a binding that equals the others to the same `source`.
  package init(source: AnyObject, get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    self.init(get: get, set: set)
    self.source = [ObjectIdentifier(source)]
  }

  init(_ cell: Cell<Value>) {
    self.init(get: { cell.value }, set: { cell.value = $0 })
    source = [ObjectIdentifier(cell)]
  }

  init<Object: AnyObject>(_ object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>) {
    self.init(get: { object[keyPath: keyPath] }, set: { object[keyPath: keyPath] = $0 })
    source = [ObjectIdentifier(object), keyPath]
  }

  /// A binding that always reads `value` and ignores writes.
  public static func constant(_ value: Value) -> Binding<Value> {
    Binding(get: { value }, set: { _ in })
  }

  /// The current value.
  public var wrappedValue: Value {
    get { get() }
    nonmutating set { set(newValue) }
  }

  /// The binding itself, to hand on to a child.
  public var projectedValue: Binding<Value> { self }

  /// A binding to one property of the value.
  public subscript<Part>(dynamicMember keyPath: WritableKeyPath<Value, Part>) -> Binding<Part> {
    part(keyPath, get: { get()[keyPath: keyPath] }, set: { wrappedValue[keyPath: keyPath] = $0 })
  }

  /// A binding to the element with this id, like those that `ForEach` gives, or nil if there is none.
  public subscript<Element: Identifiable>(id id: Element.ID) -> Binding<Element>?
  where Value == [Element] {
    let elements = get()
    return elements.firstIndex { $0.id == id }.map { element(elements[$0], near: $0) }
  }

  /// A binding that finds `element` by its id, because an index can go stale during an `await`.
  func element<Element: Identifiable>(_ element: Element, near hint: Int) -> Binding<Element>
  where Value == [Element] {
    func index(in elements: [Element]) -> Int? {
      if elements.indices.contains(hint), elements[hint].id == element.id { return hint }
      return elements.firstIndex { $0.id == element.id }
    }
    return part(
      element.id,
      get: {
        let elements = get()
        return index(in: elements).map { elements[$0] } ?? element
      },
      set: { if let index = index(in: get()) { wrappedValue[index] = $0 } })
  }

  private func part<Part>(
    _ step: AnyHashable, get: @escaping () -> Part, set: @escaping (Part) -> Void
  ) -> Binding<Part> {
    var binding = Binding<Part>(get: get, set: set)
    binding.source = source.map { $0 + [step] }
    return binding
  }
}

extension Binding: Equatable {
  /// Whether both lead to the same state. A view that reads the value re-renders when it changes.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.source != nil && lhs.source == rhs.source && lhs.annotation === rhs.annotation
  }
}

/// A box, so that a binding without an annotation spends only a pointer on it.
package final class BindingAnnotation {
  package let value: Any

  package init(_ value: Any) {
    self.value = value
  }
}
