/// A mounted `@State` or `@Coordinator` property.
package struct SavedCell: Hashable {
  let source: Source
  let node: ViewNode
  let index: Int

  package static func == (lhs: Self, rhs: Self) -> Bool { lhs.source === rhs.source }
  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(source)) }

  /// The name of the property, or the name that a built-in view has declared for it.
  package var name: String { node.pathName(ofCell: index) ?? "" }

  /// The stable path.
  package var path: String { "\(node.stablePath).\(name)" }

  /// The names of the view and the property, such as `Counter.count`.
  package var title: String { "\(node.type.name).\(name)" }

  package var view: MountedView { MountedView(node: node) }
  package var storage: (any StateStorage)? { source.storage }

  /// Whether the first value is an object that was made for this cell, so that nobody else had it.
  package var ownsObject: Bool { source.ownsObject }

  /// Whether the type of the value leaves room for an object in it.
  package var mayHoldObject: Bool { node.type.cellsThatMayHoldObjects.contains(index) }
}

/// A value that a keeper can read and replace without any view being told.
package protocol StateStorage: AnyObject {
  associatedtype Value

  var untrackedValue: Value { get set }
}

extension StateStorage {
  package var anyValue: Any { untrackedValue }

  /// Returns a function that puts the value back as it is now.
  package func snapshot() -> () -> Void {
    { [value = untrackedValue] in self.untrackedValue = value }
  }
}

/// A generic collection or an optional, whose contents reflection cannot tell from its type.
protocol Container {
  static var contentTypes: [Any.Type] { get }
}

extension Optional: Container {
  static var contentTypes: [Any.Type] { [Wrapped.self] }
}

extension Array: Container {
  static var contentTypes: [Any.Type] { [Element.self] }
}

extension Set: Container {
  static var contentTypes: [Any.Type] { [Element.self] }
}

extension Dictionary: Container {
  static var contentTypes: [Any.Type] { [Key.self, Value.self] }
}

/// Returns whether a class or an existential is among the types that `type` is made of.
package func mayHoldObject(_ type: Any.Type) -> Bool {
  let existentialKind: UInt = 0x303
  return isMadeOf(type) {
    $0 is AnyClass
      || [existentialKind, enumKind].contains(metadataKind(of: $0)) && !isPlainEnum($0)
  }
}

/// Returns whether `type`, or a type that it stores or contains, passes a test.
func isMadeOf(_ type: Any.Type, depth: Int = 0, where passes: (Any.Type) -> Bool) -> Bool {
  guard !(type is any PlainValue.Type) else { return false }
  if passes(type) { return true }
  guard depth < 8 else { return false }
  let parts =
    (type as? any Container.Type)?.contentTypes ?? StoredProperty.all(of: type).map(\.type)
  return parts.contains { isMadeOf($0, depth: depth + 1, where: passes) }
}
