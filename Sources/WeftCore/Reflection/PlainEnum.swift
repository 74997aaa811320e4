/// The cases of an enum that has no payloads, found through the runtime's metadata.
///
/// The offsets here are those of Swift's stable ABI on 64-bit machines.
package struct PlainEnum<Value> {
  private typealias TagInjector =
    @convention(c) (UnsafeMutableRawPointer, UInt32, UnsafeRawPointer) -> Void

  private let metadata = unsafeBitCast(Value.self, to: UnsafeRawPointer.self)
  private let caseCount: UInt32

  /// Returns nil for any other type.
  package init?() {
    guard metadataKind(of: Value.self) == enumKind, MemoryLayout<Int>.size == 8 else { return nil }
    let descriptor = metadata.load(fromByteOffset: 8, as: UnsafeRawPointer.self)
    let payloadCount = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    caseCount = descriptor.load(fromByteOffset: 24, as: UInt32.self)
    // An enum that is imported from C, or built without reflection, has no names.
    guard payloadCount == 0, caseCount > 0, enumCaseName(of: value(at: 0)) != nil else {
      return nil
    }
  }

  package func name(of value: Value) -> String {
    enumCaseName(of: value).map { String(cString: $0) } ?? ""
  }

  var cases: some Sequence<Value> { (0..<caseCount).lazy.map(value(at:)) }

  package func value(named name: String) -> Value? {
    cases.first { self.name(of: $0) == name }
  }

  private func value(at tag: UInt32) -> Value {
    let witnesses = metadata.load(fromByteOffset: -8, as: UnsafeRawPointer.self)
    let inject = witnesses.load(fromByteOffset: 104, as: TagInjector.self)
    let storage = UnsafeMutablePointer<Value>.allocate(capacity: 1)
    defer { storage.deallocate() }
    inject(storage, tag, metadata)
    return storage.move()
  }
}

extension RawRepresentable {
  /// Finds the one case whose raw value is `text` in any letter case.
  package init?(anyCase text: String) {
    let wanted = text.lowercased()
    let cases = PlainEnum<Self>().map { Array($0.cases) } ?? []
    let found = cases.filter { ($0.rawValue as? String)?.lowercased() == wanted }
    guard found.count == 1 else { return nil }
    self = found[0]
  }
}

func isPlainEnum(_ type: Any.Type) -> Bool {
  func isPlain<Value>(_: Value.Type) -> Bool { PlainEnum<Value>() != nil }
  return _openExistential(type, do: isPlain)
}

/// Returns the name of an enum's case, whatever its description says.
package func caseName(of value: Any) -> String? {
  enumCaseName(of: value).map { String(cString: $0) }
}

@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Value>(of value: Value) -> UnsafePointer<CChar>?
