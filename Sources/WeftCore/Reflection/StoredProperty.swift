/// A stored property of a struct, a tuple or a class, found through the runtime's reflection metadata.
///
/// `Mirror` is some fifty times slower than a cached offset, and offsets derived from it are wrong
/// for existential fields. These are the entry points that the standard library itself uses.
package struct StoredProperty {
  package let name: String
  /// A property that cannot be copied, such as a `Mutex`, has the type `Void` here.
  package let type: Any.Type
  package let offset: Int
  /// It is false for a `weak` or an `unowned` property, whose bytes are no value of its type.
  package let isStrong: Bool
  package let isVariable: Bool

  /// Returns the stored properties of `type` in order, or none if it is no struct and no tuple.
  static func all(of type: Any.Type) -> [StoredProperty] {
    [structKind, tupleKind].contains(metadataKind(of: type)) ? children(of: type) : []
  }

  /// Returns the stored properties of an object, with offsets from its address.
  package static func all(in object: AnyObject) -> [StoredProperty] {
    children(of: Swift.type(of: object))
  }

  /// Returns the stored properties of the objects of a class.
  static func all(inClass type: AnyClass) -> [StoredProperty] { children(of: type) }

  private static func children(of type: Any.Type) -> [StoredProperty] {
    (0..<childCount(of: type)).map { index in
      var field = FieldMetadata()
      let fieldType = childMetadata(of: type, index: index, field: &field)
      defer { field.free?(field.name) }
      return StoredProperty(
        name: field.name.map { String(cString: $0) } ?? "", type: fieldType,
        offset: childOffset(of: type, index: index), isStrong: field.isStrong,
        isVariable: field.isVar)
    }
  }
}

/// Returns the key path through the stored properties of structs with these names, if there is one.
package func storedKeyPath(from root: Any.Type, through names: [Substring]) -> AnyKeyPath? {
  guard let name = names.first, metadataKind(of: root) == structKind else { return nil }
  func step<Root>(from _: Root.Type) -> AnyKeyPath? {
    var found: AnyKeyPath?
    // This option skips the properties that can have no key path.
    var ignoresUnknown: UInt32 = 2
    _ = forEachField(of: Root.self, options: &ignoresUnknown) { field, keyPath in
      if String(cString: field) == name { found = keyPath }
      return found == nil
    }
    return found
  }
  guard let first = _openExistential(root, do: step) else { return nil }
  guard names.count > 1 else { return first }
  return storedKeyPath(from: type(of: first).valueType, through: Array(names.dropFirst()))
    .flatMap { first.appending(path: $0) }
}

private let structKind: UInt = 0x200
let enumKind: UInt = 0x201
private let tupleKind: UInt = 0x301

/// Laid out as the runtime's `_FieldReflectionMetadata`.
private struct FieldMetadata {
  var name: UnsafePointer<CChar>?
  var free: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
  var isStrong = false
  var isVar = false
}

@_silgen_name("swift_getMetadataKind")
func metadataKind(of type: Any.Type) -> UInt

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func childCount(of type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func childMetadata(
  of type: Any.Type, index: Int, field: UnsafeMutablePointer<FieldMetadata>
) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func childOffset(of type: Any.Type, index: Int) -> Int

@_silgen_name(
  "$ss24_forEachFieldWithKeyPath2of7options4bodySbxm_s01_bC7OptionsVSbSPys4Int8VG_s07PartialeF0CyxGtXEtlF"
)
private func forEachField<Root>(
  of type: Root.Type, options: UnsafePointer<UInt32>,
  body: (UnsafePointer<CChar>, PartialKeyPath<Root>) -> Bool
) -> Bool
