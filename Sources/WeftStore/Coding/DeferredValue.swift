/// A long collection of plain data in a ``SavedValue``, kept as the app's own value.
///
/// That takes no memory while the app has it too, and two of them can be compared without encoding
/// either. Use it only where the app's code may run.
package class DeferredValue: Hashable, @unchecked Sendable {
  private static let shortest = 8
  private static let layouts = Locked<[ObjectIdentifier: PlainData?]>([:])

  let count: Int

  fileprivate init(count: Int) {
    self.count = count
  }

  /// Returns nil unless `value` is a long array, set or dictionary of plain data.
  static func make<Value: Encodable>(_ value: Value) -> DeferredValue? {
    guard let type = Value.self as? any Deferrable.Type else { return nil }
    func deferred<Known: Deferrable>(_: Known.Type) -> DeferredValue? {
      let collection = unsafeBitCast(value, to: Known.self)
      guard collection.count >= shortest, let layout = layout(of: Known.Element.self) else {
        return nil
      }
      return collection.deferred(layoutOfElements: layout)
    }
    return deferred(type)
  }

  private static func layout(of type: Any.Type) -> PlainData? {
    let id = ObjectIdentifier(type)
    if let known = layouts.withLock({ $0[id] }) { return known }
    let layout = PlainData(type)
    layouts.withLock { $0[id] = .some(layout) }
    return layout
  }

  package static func == (lhs: DeferredValue, rhs: DeferredValue) -> Bool { lhs.isSame(as: rhs) }
  package func hash(into hasher: inout Hasher) { hasher.combine(count) }

  /// Returns true if both are known to encode alike, because they share their storage.
  func isSame(as other: DeferredValue) -> Bool { false }

  /// Encodes the collection, but for the long ones in it.
  func opened() throws -> SavedValue { .null }

  func write(to json: inout JSONWriter) throws { try opened().write(to: &json) }

  /// Returns this array beside an earlier one, if that is an array of the same type.
  func paired(withEarlier other: DeferredValue) -> ListPair? { nil }
}

private class DeferredCollection<Value: Collection & Encodable>: DeferredValue, @unchecked Sendable
{
  let value: Value

  init(_ value: Value) {
    self.value = value
    super.init(count: value.count)
  }

  override func isSame(as other: DeferredValue) -> Bool {
    // Each of these collections is one reference to its storage.
    (other as? DeferredCollection).map { unsafeBitCast($0.value, to: Int.self) }
      == unsafeBitCast(value, to: Int.self)
  }

  override func opened() throws -> SavedValue { try SavedValue(opening: value) }
}

private final class DeferredArray<Element: Encodable>: DeferredCollection<[Element]>,
  @unchecked Sendable
{
  private let layout: PlainData

  init(_ elements: [Element], layout: PlainData) {
    self.layout = layout
    super.init(elements)
  }

  override func write(to json: inout JSONWriter) throws { try json.write(encoding: value) }

  override func paired(withEarlier other: DeferredValue) -> ListPair? {
    guard let old = (other as? DeferredArray)?.value else { return nil }
    let new = value
    let stride = MemoryLayout<Element>.stride
    return ListPair(
      oldCount: old.count, newCount: new.count,
      areSame: { [layout] oldIndex, newIndex in
        old.withUnsafeBytes { old in
          new.withUnsafeBytes { new in
            guard let old = old.baseAddress, let new = new.baseAddress else { return false }
            return layout.areSame(at: old + oldIndex * stride, new + newIndex * stride)
          }
        }
      },
      oldItem: { try SavedValue.examining(old[$0], defers: true).encoded },
      newItem: { try SavedValue.examining(new[$0], defers: true).encoded })
  }
}

private protocol Deferrable: Collection {
  func deferred(layoutOfElements: PlainData) -> DeferredValue
}

extension Array: Deferrable where Element: Encodable {
  fileprivate func deferred(layoutOfElements: PlainData) -> DeferredValue {
    DeferredArray(self, layout: layoutOfElements)
  }
}

extension Set: Deferrable where Element: Encodable {
  fileprivate func deferred(layoutOfElements: PlainData) -> DeferredValue {
    DeferredCollection(self)
  }
}

extension Dictionary: Deferrable where Key: Encodable, Value: Encodable {
  fileprivate func deferred(layoutOfElements: PlainData) -> DeferredValue {
    DeferredCollection(self)
  }
}
