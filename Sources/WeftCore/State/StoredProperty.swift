/// A stored property of a struct, found through the runtime's reflection metadata.
///
/// `Mirror` is some fifty times slower than a cached offset, and offsets derived from it are wrong
/// for existential fields. These are the entry points that the standard library itself uses.
struct StoredProperty {
  let name: String
  let type: Any.Type
  let offset: Int

  /// Returns the stored properties of `type` in order, or none if it is not a struct.
  static func all(of type: Any.Type) -> [StoredProperty] {
    guard metadataKind(of: type) == structKind else { return [] }
    return (0..<childCount(of: type)).map { index in
      var field = FieldMetadata()
      let fieldType = childMetadata(of: type, index: index, field: &field)
      defer { field.free?(field.name) }
      return StoredProperty(
        name: field.name.map { String(cString: $0) } ?? "", type: fieldType,
        offset: childOffset(of: type, index: index))
    }
  }
}

/// Returns the name of an enum's case, whatever its description says.
func caseName(of value: Any) -> String? {
  enumCaseName(of: value).map { String(cString: $0) }
}

private let structKind: UInt = 0x200

/// Laid out as the runtime's `_FieldReflectionMetadata`.
private struct FieldMetadata {
  var name: UnsafePointer<CChar>?
  var free: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
  var isStrong = false
  var isVar = false
}

@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Value>(of value: Value) -> UnsafePointer<CChar>?

@_silgen_name("swift_getMetadataKind")
private func metadataKind(of type: Any.Type) -> UInt

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func childCount(of type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func childMetadata(
  of type: Any.Type, index: Int, field: UnsafeMutablePointer<FieldMetadata>
) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func childOffset(of type: Any.Type, index: Int) -> Int
