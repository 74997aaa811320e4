/// The layout of a type that holds no object and no closure, so that a value can only change by being
/// replaced.
///
/// Two such values with the same bytes are the same in every way. A copy that is kept pins the
/// buffers of its texts and collections, so a change to one of those shows in the bytes too.
package struct PlainData: Sendable {
  /// Where the bytes are that count, as opposed to padding.
  private var ranges: [Range<Int>] = []

  /// Returns nil for any other type, and for one that reflection cannot see into.
  package init?(_ type: Any.Type) {
    var seen: Set<ObjectIdentifier> = []
    guard Self.isPlain(type, seen: &seen) else { return nil }
    addRanges(of: type, at: 0)
  }

  /// Returns true only if nothing can tell the two values apart. They must be of this type.
  @inline(__always)
  package func areSame<Value>(_ first: Value, _ second: Value) -> Bool {
    withUnsafePointer(to: first) { first in
      withUnsafePointer(to: second) { areSame(at: first, $0) }
    }
  }

  package func areSame(at first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool {
    ranges.allSatisfy {
      haveSameBytes(first + $0.lowerBound, second + $0.lowerBound, count: $0.count)
    }
  }

  private static func isPlain(_ type: Any.Type, seen: inout Set<ObjectIdentifier>) -> Bool {
    func isTrivial<Value>(_: Value.Type) -> Bool { _isPOD(Value.self) }
    // A type that contains itself is as plain as its other parts.
    guard seen.insert(ObjectIdentifier(type)).inserted else { return true }
    if type is any PlainValue.Type || _openExistential(type, do: isTrivial) { return true }
    if let container = type as? any Container.Type {
      return container.contentTypes.allSatisfy { isPlain($0, seen: &seen) }
    }
    let parts = StoredProperty.all(of: type)
    return !parts.isEmpty && parts.allSatisfy { $0.isStrong && isPlain($0.type, seen: &seen) }
  }

  private mutating func addRanges(of type: Any.Type, at offset: Int) {
    func size<Value>(of _: Value.Type) -> Int { MemoryLayout<Value>.size }
    let length = _openExistential(type, do: size)
    let parts =
      type is any PlainValue.Type || type is any Container.Type ? [] : StoredProperty.all(of: type)
    // An imported or opaque type may have more than reflection shows.
    let end = parts.last.map { $0.offset + _openExistential($0.type, do: size) }
    if end == length, length > 8, parts.allSatisfy({ $0.type != Void.self }) {
      for part in parts { addRanges(of: part.type, at: offset + part.offset) }
    } else if let last = ranges.last, last.upperBound == offset {
      ranges[ranges.count - 1] = last.lowerBound..<offset + length
    } else {
      ranges.append(offset..<offset + length)
    }
  }
}

/// A type that behaves as a value, whatever objects it has inside.
package protocol PlainValue {}

extension String: PlainValue {}
extension Substring: PlainValue {}
extension Character: PlainValue {}
