/// One stored property of a view, compared in memory with that of another value of the view.
///
/// A view's own `==` may ignore a property that its handlers use, such as a closure.
struct Prop {
  private enum Kind {
    case bytes
    case equatable(any Equatable.Type)
    case parts([Prop])
  }

  private let offset: Int
  private let size: Int
  private let kind: Kind

  /// Returns the props of a type, without the wrappers that belong to its node.
  static func all(of type: Any.Type, at base: Int = 0, depth: Int = 0) -> [Prop] {
    func size<Value>(of _: Value.Type) -> Int { MemoryLayout<Value>.size }
    return StoredProperty.all(of: type).compactMap { stored in
      if stored.type is any MountedProperty.Type { return nil }
      let offset = base + stored.offset
      var kind = Kind.bytes
      if stored.type == String.self || stored.type is any AnyBinding.Type,
        let equatable = stored.type as? any Equatable.Type
      {
        kind = .equatable(equatable)
      } else if stored.isStrong, depth < 4, !StoredProperty.all(of: stored.type).isEmpty {
        kind = .parts(all(of: stored.type, at: offset, depth: depth + 1))
      }
      return Prop(offset: offset, size: _openExistential(stored.type, do: size), kind: kind)
    }
  }

  /// Returns true only if nothing can tell this prop of the two views apart.
  func isSame(in first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool {
    if haveSameBytes(first + offset, second + offset, count: size) { return true }
    return switch kind {
    case .bytes: false
    case .equatable(let type): type.areEqual(first + offset, second + offset)
    case .parts(let parts): parts.allSatisfy { $0.isSame(in: first, second) }
    }
  }
}

func haveSameBytes<Value>(_ first: Value, _ second: Value) -> Bool {
  withUnsafePointer(to: first) { first in
    withUnsafePointer(to: second) { haveSameBytes(first, $0, count: MemoryLayout<Value>.size) }
  }
}

func haveSameBytes(_ first: UnsafeRawPointer, _ second: UnsafeRawPointer, count: Int) -> Bool {
  var offset = 0
  while offset + 8 <= count {
    let word = first.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    if word != second.loadUnaligned(fromByteOffset: offset, as: UInt64.self) { return false }
    offset += 8
  }
  return (offset..<count).allSatisfy {
    first.load(fromByteOffset: $0, as: UInt8.self)
      == second.load(fromByteOffset: $0, as: UInt8.self)
  }
}
