/// One stored property of an object, read and written in place.
///
/// A change shows in the property's bytes. The field holds a copy of the value that it compares with,
/// so that a collection cannot change in place, and an address cannot be used again.
protocol ObjectField: StateStorage {
  var property: StoredProperty { get }

  /// Whether the property is other than it was when the watch began.
  var hasChanged: Bool { get }

  /// Whether the object was restored from a release that lacked this property.
  var isNew: Bool { get set }

  /// If the property has changed since the last call, returns a function that puts it back.
  func takeChange() -> (() -> Void)?
}

extension ObjectField {
  /// The name without the underscore that `@Observable` adds.
  var name: String { String(property.name.trimmingPrefix("_")) }
}

/// Returns a field of `object`. Unless `mayCopy`, the field never touches the value, only its bytes.
func makeField(_ property: StoredProperty, of object: AnyObject, mayCopy: Bool) -> any ObjectField {
  func make<Value>(_: Value.Type) -> any ObjectField {
    TypedField<Value>(property, of: object, mayCopy: mayCopy)
  }
  return _openExistential(property.type, do: make)
}

private final class TypedField<Value>: ObjectField {
  private struct Version {
    let bytes: [UInt8]
    let value: Value?
  }

  let property: StoredProperty
  var isNew = false
  private let object: AnyObject
  private let pointer: UnsafeMutablePointer<Value>
  private let first: Version
  private var latest: Version

  init(_ property: StoredProperty, of object: AnyObject, mayCopy: Bool) {
    self.property = property
    self.object = object
    let address = Unmanaged.passUnretained(object).toOpaque() + property.offset
    pointer = address.assumingMemoryBound(to: Value.self)
    first = Version(
      bytes: Array(UnsafeRawBufferPointer(start: address, count: MemoryLayout<Value>.size)),
      value: mayCopy ? .some(pointer.pointee) : nil)
    latest = first
  }

  private var bytes: UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: pointer, count: MemoryLayout<Value>.size)
  }

  var untrackedValue: Value {
    get { pointer.pointee }
    set {
      pointer.pointee = newValue
      latest = Version(bytes: Array(bytes), value: .some(newValue))
    }
  }

  var hasChanged: Bool { !bytes.elementsEqual(first.bytes) }

  func takeChange() -> (() -> Void)? {
    guard !bytes.elementsEqual(latest.bytes), let before = latest.value else { return nil }
    latest = Version(bytes: Array(bytes), value: .some(pointer.pointee))
    return { self.untrackedValue = before }
  }
}
