/// How a binding that is not to a whole cell gets to its value.
@usableFromInline
class BindingStep<Value> {
  /// The state that the steps start from, if that is known.
  let root: Source?

  init(root: Source?) {
    self.root = root
  }

  /// The value, read so that the view that is rendering depends on nothing else in ``root``.
  ///
  /// An object can change while the reference to it stays the same, so a value with one in it counts
  /// as a read of the whole.
  final var trackedValue: Value {
    guard let root, let reader = root.readerOfParts(of: startsFromPlainData) else { return value }
    if let last = reader.extras?.partReads.last, last.route === self, last.version == root.version {
      return unsafeDowncast(last, to: TypedPartRead<Value>.self).part
    }
    guard let layout = root.tree.cache.plainData(of: Value.self) else { return value }
    let part = root.untracked { value }
    let read = TypedPartRead(part, of: root, through: self) { [unowned(unsafe) self] in
      layout.areSame($0, value)
    }
    root.record(read, by: reader)
    return part
  }

  var value: Value {
    get { preconditionFailure("Each kind of step has its own value.") }
    set {}
  }

  func startsFromPlainData(in cache: RenderCache) -> Bool { cache.plainData(of: Value.self) != nil }

  var annotated: AnnotatedStep<Value>? { nil }

  /// Returns whether both steps are known to lead to the same state.
  @usableFromInline
  func isSame(as other: BindingStep<Value>) -> Bool { false }

  func describe(to target: inout BindingTarget) {}

  /// Returns `other` if it is a step of the same kind.
  final func peer(_ other: BindingStep<Value>) -> Self? {
    type(of: other) == Self.self ? unsafeDowncast(other, to: Self.self) : nil
  }
}

final class ClosureStep<Value>: BindingStep<Value> {
  private let source: ObjectIdentifier?
  private let place: (file: StaticString, line: UInt)?
  private let get: () -> Value
  private let set: (Value) -> Void

  init(
    source: ObjectIdentifier?, root: Source? = nil, place: (file: StaticString, line: UInt)? = nil,
    get: @escaping () -> Value, set: @escaping (Value) -> Void
  ) {
    self.source = source
    self.place = place
    self.get = get
    self.set = set
    super.init(root: root)
  }

  override var value: Value {
    get { get() }
    set { set(newValue) }
  }

  override func isSame(as other: BindingStep<Value>) -> Bool {
    source != nil && source == peer(other)?.source
  }

  override func describe(to target: inout BindingTarget) {
    if let source { return target.steps.append(source) }
    target.isKnown = false
    target.place = place
  }
}

final class ObjectStep<Object: AnyObject, Value>: BindingStep<Value> {
  private let object: Object
  private let keyPath: ReferenceWritableKeyPath<Object, Value>

  init(object: Object, keyPath: ReferenceWritableKeyPath<Object, Value>) {
    self.object = object
    self.keyPath = keyPath
    super.init(root: nil)
  }

  override var value: Value {
    get { object[keyPath: keyPath] }
    set { object[keyPath: keyPath] = newValue }
  }

  override func isSame(as other: BindingStep<Value>) -> Bool {
    peer(other).map { $0.object === object && $0.keyPath == keyPath } ?? false
  }

  override func describe(to target: inout BindingTarget) {
    target.steps += [ObjectIdentifier(object), keyPath]
  }
}

final class PropertyStep<Whole, Value>: BindingStep<Value> {
  private let whole: Binding<Whole>
  private let keyPath: WritableKeyPath<Whole, Value>

  init(whole: Binding<Whole>, keyPath: WritableKeyPath<Whole, Value>) {
    self.whole = whole
    self.keyPath = keyPath
    super.init(root: whole.root)
  }

  override var value: Value {
    get { whole.wrappedValue[keyPath: keyPath] }
    set { whole.wrappedValue[keyPath: keyPath] = newValue }
    _modify { yield &whole.wrappedValue[keyPath: keyPath] }
  }

  override func startsFromPlainData(in cache: RenderCache) -> Bool {
    whole.startsFromPlainData(in: cache)
  }

  override func isSame(as other: BindingStep<Value>) -> Bool {
    peer(other).map { $0.keyPath == keyPath && $0.whole == whole } ?? false
  }

  override func describe(to target: inout BindingTarget) {
    whole.describe(to: &target)
    target.addID(of: whole)
    target.steps.append(keyPath)
  }
}

final class ElementStep<Element: Identifiable>: BindingStep<Element> {
  private let list: Binding<[Element]>
  /// What the binding reads once the list no longer has the element.
  private let element: Element
  private let hint: Int

  init(list: Binding<[Element]>, element: Element, hint: Int) {
    self.list = list
    self.element = element
    self.hint = hint
    super.init(root: list.root)
  }

  override var value: Element {
    get {
      let elements = list.wrappedValue
      return index(in: elements).map { elements[$0] } ?? element
    }
    set {
      if let index = index(in: list.wrappedValue) { list.wrappedValue[index] = newValue }
    }
  }

  override func startsFromPlainData(in cache: RenderCache) -> Bool {
    list.startsFromPlainData(in: cache)
  }

  override func isSame(as other: BindingStep<Element>) -> Bool {
    peer(other).map { $0.element.id == element.id && $0.list == list } ?? false
  }

  override func describe(to target: inout BindingTarget) {
    list.describe(to: &target)
    target.steps.append(element.id)
  }

  private func index(in elements: [Element]) -> Int? {
    if hint < elements.count, elements[hint].id == element.id { return hint }
    return elements.firstIndex { $0.id == element.id }
  }
}

final class AnnotatedStep<Value>: BindingStep<Value> {
  let plain: Binding<Value>
  let annotation: any BindingAnnotation<Value>

  init(plain: Binding<Value>, annotation: any BindingAnnotation<Value>) {
    self.plain = plain
    self.annotation = annotation
    super.init(root: plain.root)
  }

  override var value: Value {
    get { plain.wrappedValue }
    set { plain.wrappedValue = newValue }
  }

  override func startsFromPlainData(in cache: RenderCache) -> Bool {
    plain.startsFromPlainData(in: cache)
  }

  override var annotated: AnnotatedStep<Value>? { self }

  override func isSame(as other: BindingStep<Value>) -> Bool { other === self && plain == plain }

  override func describe(to target: inout BindingTarget) {
    plain.describe(to: &target)
  }
}

/// What a binding edits: the way to its value, and the ids of the records that lie on that way.
package struct BindingTarget {
  var steps: [AnyHashable] = []
  /// An id is nil while it is an optional that has not been given yet.
  private var ids: [AnyHashable?] = []
  /// Whether ``steps`` starts from something that has an identity, and not from two closures.
  package internal(set) var isKnown = true
  /// Where the two closures were written.
  var place: (file: StaticString, line: UInt)?
  var cell: Source?
  private let readsIDs: Bool

  init(readsIDs: Bool) {
    self.readsIDs = readsIDs
  }

  mutating func addID<Value>(of record: Binding<Value>) {
    guard readsIDs, Value.self is any Identifiable.Type else { return }
    func id(of record: some Identifiable) -> AnyHashable? {
      (record.id as? any OptionalValue).map { $0.wrapped == nil } == true ? nil : record.id
    }
    ids.append(record.read { ($0 as? any Identifiable).flatMap { id(of: $0) } })
  }

  /// Whether the same binding is sure to give the same target, whatever becomes of its value.
  package var isFixed: Bool { isKnown && ids.isEmpty }

  /// The ids of the records that lie on the way.
  package var recordIDs: [AnyHashable] { ids.compactMap(\.self) }

  /// Whether a record on the way has an id, such as 0, that may only stand in until it is stored.
  package var hasBlankID: Bool { recordIDs.contains(where: Self.isBlank) }

  /// Returns whether this is still what `earlier` was. A record that has got its first id is, and so is
  /// one whose earlier id `mayChange`.
  package func continues(_ earlier: BindingTarget, mayChange: (AnyHashable) -> Bool) -> Bool {
    steps == earlier.steps && ids.count == earlier.ids.count
      && zip(ids, earlier.ids).allSatisfy { $0 == $1 || $1.map(mayChange) != false }
  }

  package static func isBlank(_ id: AnyHashable) -> Bool {
    id == AnyHashable(0) || id == AnyHashable(-1) || id == AnyHashable("")
  }
}

/// An optional of any type.
package protocol OptionalValue {
  var wrapped: Any? { get }
}

extension Optional: OptionalValue {
  package var wrapped: Any? { map { $0 } }
}
