/// Read and write access to state that another view owns. Get one with `$`: `Editor(text: $draft)`.
@propertyWrapper
@dynamicMemberLookup
public struct Binding<Value> {
  /// One word, since rows and their handlers hold bindings. One to a whole cell allocates nothing.
  @usableFromInline
  enum Storage {
    case cell(Cell<Value>)
    case derived(BindingStep<Value>)
  }

  @usableFromInline var storage: Storage

  /// Creates a binding from two closures. It equals no binding, so its reader is never skipped.
  public init(
    get: @escaping () -> Value, set: @escaping (Value) -> Void, file: StaticString = #fileID,
    line: UInt = #line
  ) {
    self.init(ClosureStep(source: nil, place: (file, line), get: get, set: set))
  }

  /// Rewraps a binding, which lets a closure name its parameter `$value`.
  public init(projectedValue: Binding<Value>) {
    self = projectedValue
  }

  /// Creates a binding that equals the others to the same `source`.
  /// `signal` is what `get` reads, and what is set whenever the value changes.
  package init(
    source: AnyObject, signal: TrackedValue<Void>? = nil, get: @escaping () -> Value,
    set: @escaping (Value) -> Void
  ) {
    self.init(ClosureStep(source: ObjectIdentifier(source), root: signal?.cell, get: get, set: set))
  }

  @inlinable
  init(_ cell: Cell<Value>) {
    storage = .cell(cell)
  }

  init<Object: AnyObject>(_ object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>) {
    self.init(ObjectStep(object: object, keyPath: keyPath))
  }

  private init(_ step: BindingStep<Value>) {
    storage = .derived(step)
  }

  /// A binding that always reads `value` and ignores writes.
  public static func constant(_ value: Value) -> Binding<Value> {
    Binding(ClosureStep(source: nil, get: { value }, set: { _ in }))
  }

  /// The current value.
  public var wrappedValue: Value {
    get {
      switch storage {
      case .cell(let cell): cell.value
      case .derived(let step): step.trackedValue
      }
    }
    nonmutating set {
      switch storage {
      case .cell(let cell): cell.value = newValue
      case .derived(let step): step.value = newValue
      }
    }
    nonmutating _modify {
      switch storage {
      case .cell(let cell): yield &cell.value
      case .derived(let step): yield &step.value
      }
    }
  }

  /// The state that the value is a part of, if that is known.
  var root: Source? {
    switch storage {
    case .cell(let cell): cell
    case .derived(let step): step.root
    }
  }

  /// Returns whether the state that the value is a part of has no object in it.
  func startsFromPlainData(in cache: RenderCache) -> Bool {
    switch storage {
    case .cell: cache.plainData(of: Value.self) != nil
    case .derived(let step): step.startsFromPlainData(in: cache)
    }
  }

  /// The value, without making the view that is rendering depend on it.
  package var untrackedValue: Value { root?.untracked { wrappedValue } ?? wrappedValue }

  /// Returns something about the value. The view that is rendering depends on the answer alone.
  package func read<Answer: Equatable>(_ question: @escaping (Value) -> Answer) -> Answer {
    guard let root, let reader = root.readerOfParts(of: startsFromPlainData) else {
      return question(wrappedValue)
    }
    let answer = root.untracked { question(wrappedValue) }
    let read = TypedPartRead(answer, of: root, through: nil) { $0 == question(wrappedValue) }
    root.record(read, by: reader)
    return answer
  }

  /// The binding itself, to hand on to a child.
  public var projectedValue: Binding<Value> { self }

  /// A binding to one property of the value.
  public subscript<Part>(dynamicMember keyPath: WritableKeyPath<Value, Part>) -> Binding<Part> {
    Binding<Part>(PropertyStep(whole: self, keyPath: keyPath))
  }

  /// A binding to the element with this id, like those that `ForEach` gives, or nil if there is none.
  public subscript<Element: Identifiable>(id id: Element.ID) -> Binding<Element>?
  where Value == [Element] {
    let elements = wrappedValue
    return elements.firstIndex { $0.id == id }.map { element(elements[$0], near: $0) }
  }

  /// Returns a binding that finds `element` by its id, because an index can go stale during an
  /// `await`.
  @usableFromInline
  func element<Element: Identifiable>(_ element: Element, near hint: Int) -> Binding<Element>
  where Value == [Element] {
    Binding<Element>(ElementStep(list: self, element: element, hint: hint))
  }

  // MARK: Where it leads

  /// The cell and the steps from it to the value; nil when that is not known.
  package var source: [AnyHashable]? {
    var target = BindingTarget(readsIDs: false)
    describe(to: &target)
    return target.isKnown ? target.steps : nil
  }

  /// The ``source``, or for a binding of two closures the line that made it and the steps from there.
  package var origin: [AnyHashable] {
    var target = BindingTarget(readsIDs: false)
    describe(to: &target)
    return (target.place.map { ["\($0.file)", $0.line] } ?? []) + target.steps
  }

  /// What the binding edits at this moment. The id of the value itself counts only if `isRecord`.
  package func target(isRecord: Bool) -> BindingTarget {
    var target = BindingTarget(readsIDs: true)
    describe(to: &target)
    if isRecord { target.addID(of: self) }
    return target
  }

  /// Returns false if the state belongs to a view that `node` is not in.
  package func canBeRead(from node: PlacedNode) -> Bool {
    var target = BindingTarget(readsIDs: false)
    describe(to: &target)
    return target.cell?.owner.map(node.block.isInside) ?? true
  }

  func describe(to target: inout BindingTarget) {
    switch storage {
    case .cell(let cell):
      target.cell = cell
      target.steps.append(ObjectIdentifier(cell))
    case .derived(let step): step.describe(to: &target)
    }
  }

  /// What another module has attached, such as the rules for a field. Parts do not inherit it.
  package var annotation: (any BindingAnnotation<Value>)? {
    get { annotated?.annotation }
    set {
      let plain = withoutAnnotation
      self = newValue.map { Binding(AnnotatedStep(plain: plain, annotation: $0)) } ?? plain
    }
  }

  package var withoutAnnotation: Self { annotated?.plain ?? self }

  private var annotated: AnnotatedStep<Value>? {
    if case .derived(let step) = storage { step.annotated } else { nil }
  }
}

extension Binding: Equatable {
  /// Whether both lead to the same state. A view that reads the value re-renders when it changes.
  @inlinable
  public static func == (lhs: Self, rhs: Self) -> Bool {
    switch (lhs.storage, rhs.storage) {
    case (.cell(let lhs), .cell(let rhs)): lhs === rhs
    case (.derived(let lhs), .derived(let rhs)): lhs.isSame(as: rhs)
    default: false
    }
  }
}

/// What a module attaches to a binding.
package protocol BindingAnnotation<Value> {
  associatedtype Value

  /// Returns a view that is to follow the body of each of the author's views that takes the binding.
  func companion(of binding: Binding<Value>) -> AnyView?
}

/// A binding of any type, as a prop of a view.
protocol AnyBinding {
  /// Names the state that the binding leads to, as far as that holds across processes.
  var sourceText: String? { get }

  static func companion(ofBindingAt address: UnsafeRawPointer) -> AnyView?
}

extension Binding: AnyBinding {
  var sourceText: String? {
    if case .cell(let cell) = storage { return cell.savedCell?.name }
    return source?.dropFirst().compactMap { $0.base as? AnyKeyPath }
      .map { "\($0)".prefix { $0 != "<" } }.joined()
  }

  static func companion(ofBindingAt address: UnsafeRawPointer) -> AnyView? {
    let binding = address.assumingMemoryBound(to: Self.self).pointee
    return binding.annotation?.companion(of: binding)
  }
}
