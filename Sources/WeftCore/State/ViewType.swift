/// A property wrapper that must be connected to its view's node before the body runs.
protocol MountedProperty {
  /// The type of the value, if the property takes one of the node's cells.
  static var cellType: Any.Type? { get }

  mutating func mount(in node: ViewNode, cellIndex: Int)
}

/// What reflection says about a view type. It is worked out once, off the render path.
@usableFromInline
final class ViewType {
  private struct Property {
    let type: any MountedProperty.Type
    let offset: Int
    let cellIndex: Int
  }

  /// The view's step in a stable path.
  let name: String
  /// Whether it is a ``BuiltInView``.
  let isBuiltIn: Bool
  /// The names of the `@State` properties, in the order of a node's cells.
  private(set) var cellNames: [String] = []
  /// The names that ``BuiltInState`` gives to cells, by their indices.
  private(set) var declaredCellNames: [Int: String] = [:]
  private(set) var cellsThatMayHoldObjects: [Int] = []
  /// Whether there is an `@Observable` object in the type of some state.
  private(set) var hasObservableState = false
  let traits: [Trait]
  /// The props that are bindings.
  let bindings: [(type: any AnyBinding.Type, offset: Int)]
  /// It is false for the built-in views that write straight into their parent's content.
  let hasNode: Bool
  /// Whether it is the type of a logic unit, and not of a view.
  let isUnit: Bool
  @exclusivity(unchecked) private var properties: [Property] = []
  let type: Any.Type
  private let equatable: (any Equatable.Type)?
  private let props: [Prop]

  init(_ type: Any.Type) {
    let step = (type as? any BuiltInView.Type)?.pathStep
    name = step ?? typeName(of: (type as? any AnyModifiedView.Type)?.modifierType ?? type)
    isBuiltIn = step != nil
    self.type = type
    traits = Trait.all(of: type, isBuiltIn: isBuiltIn)
    equatable = type as? any Equatable.Type
    props = equatable == nil ? [] : Prop.all(of: type)
    bindings = StoredProperty.all(of: type).compactMap { stored in
      (stored.type as? any AnyBinding.Type).map { ($0, stored.offset) }
    }
    hasNode = !(type is any PrimitiveView.Type || type is any StandardView.Type)
    isUnit = type is any Logic.Type
    collectProperties(of: type, at: 0)
  }

  /// Connects the `@State` and `@Environment` properties of `view`, which is of this type.
  @inlinable
  func mountProperties<Content>(of view: inout Content, in node: ViewNode) {
    withUnsafeMutablePointer(to: &view) { mountProperties(at: $0, in: node) }
  }

  @usableFromInline
  func mountProperties(at view: UnsafeMutableRawPointer, in node: ViewNode) {
    for property in properties {
      property.type.mount(at: view + property.offset, in: node, cellIndex: property.cellIndex)
    }
  }

  @usableFromInline
  enum Likeness {
    case different
    /// The views are equal, and still differ in a prop.
    case equal
    case same
  }

  /// Compares two views of this type. The first is `inout` to spare a copy.
  @inlinable
  func compare<Content>(_ first: inout Content?, to second: Content) -> Likeness {
    guard first != nil else { return .different }
    // An optional starts with its value.
    return withUnsafePointer(to: &first) { first in
      withUnsafePointer(to: second) { compare(at: first, $0) }
    }
  }

  @usableFromInline
  func compare(at first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Likeness {
    guard equatable?.areEqual(first, second) == true else { return .different }
    for index in props.indices where !props[index].isSame(in: first, second) { return .equal }
    return .same
  }

  private func collectProperties(of type: Any.Type, at base: Int, prefix: String = "") {
    let declaredNames = (type as? any BuiltInState.Type)?.savedCellNamesByOffset
    for stored in StoredProperty.all(of: type) {
      let offset = base + stored.offset
      let name = prefix + stored.name.drop { $0 == "_" }
      if let wrapper = stored.type as? any MountedProperty.Type {
        properties.append(Property(type: wrapper, offset: offset, cellIndex: cellNames.count))
        if let cellType = wrapper.cellType {
          if mayHoldObject(cellType) { cellsThatMayHoldObjects.append(cellNames.count) }
          if isMadeOf(cellType, where: { $0 is AnyClass && $0 is any Observable.Type }) {
            hasObservableState = true
          }
          declaredCellNames[cellNames.count] = declaredNames?[stored.offset]
          cellNames.append(name)
        }
      } else if stored.type is any DynamicProperty.Type {
        collectProperties(of: stored.type, at: offset, prefix: "\(name).")
      } else if stored.type is any ViewModifier.Type {
        collectProperties(of: stored.type, at: offset)
      }
    }
  }
}

/// Returns a type's name without its module, context, address or generic arguments.
package func typeName(of type: Any.Type) -> String {
  String(String(describing: type).prefix { $0 != "<" })
}

extension MountedProperty {
  static var cellType: Any.Type? { nil }

  fileprivate static func mount(
    at address: UnsafeMutableRawPointer, in node: ViewNode, cellIndex: Int
  ) {
    address.assumingMemoryBound(to: Self.self).pointee.mount(in: node, cellIndex: cellIndex)
  }
}

extension Equatable {
  static func areEqual(_ first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool {
    first.assumingMemoryBound(to: Self.self).pointee
      == second.assumingMemoryBound(to: Self.self).pointee
  }
}

/// A struct, such as a property wrapper of your own, whose `@State` and `@Environment` properties
/// work as if they were those of the view that has it.
public protocol DynamicProperty {}
