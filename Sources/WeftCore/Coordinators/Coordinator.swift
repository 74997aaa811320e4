@_exported import Observation

/// An `@Observable` object that lives as long as its view's identity.
///
/// ```swift
/// struct Editor: View {
///   @Coordinator var draft = Draft()
///   var body: some View { input().bind($draft.title) }
/// }
/// ```
///
/// The object is made once, when the view is mounted. Changing one of its properties re-renders
/// the views that read that property. To make it from a prop, write
/// `_draft = Coordinator(wrappedValue: Draft(id: id))` in `init`.
///
/// A `Codable` object is saved, and after a restart it is decoded in place of the one that is made.
@propertyWrapper
public struct Coordinator<Object: Observable & AnyObject> {
  private let make: () -> Object
  private let isSaved: Bool
  private var cell: CoordinatorCell<Object>?

  /// Creates a coordinator. The expression is not evaluated until the view is mounted.
  public init(wrappedValue make: @autoclosure @escaping () -> Object) {
    self.make = make
    isSaved = true
  }

  /// Creates a coordinator whose object, with false, is made afresh after a restart.
  public init(wrappedValue make: @autoclosure @escaping () -> Object, saved: Bool) {
    self.make = make
    isSaved = saved
  }

  /// The object. A view that is not mounted has none, and makes one for each read.
  public var wrappedValue: Object { cell?.object ?? make() }

  /// The source of bindings to the object's properties: `$draft.title`.
  public var projectedValue: Bindable<Object> { Bindable(wrappedValue: wrappedValue) }
}

extension Coordinator: Equatable {
  /// Always true: the object is not a prop, so it has no say in whether a view is skipped.
  public static func == (lhs: Self, rhs: Self) -> Bool { true }
}

extension Coordinator: MountedProperty {
  static var ownsCell: Bool { true }
  static var codableType: (any Codable.Type)? { Object.self as? any Codable.Type }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    if cellIndex == node.cells.count {
      node.cells.append(CoordinatorCell(make(), owner: node, isSaved: isSaved))
    }
    cell = unsafeDowncast(node.cells[cellIndex], to: CoordinatorCell<Object>.self)
  }
}

/// The storage behind one `@Coordinator` property.
final class CoordinatorCell<Object: AnyObject>: Source {
  private(set) var object: Object?
  private var rerenders: [Rerender] = []

  override var content: Any? { object.map { $0 } }
  override var holdsObject: Bool { true }

  init(_ made: Object, owner: ViewNode, isSaved: Bool) {
    super.init(tree: owner.tree, owner: owner)
    tree.startObserving()
    let object = (isSaved ? startSaving(made, in: owner, at: owner.cells.count) : nil) ?? made
    self.object = object
    rerenders = Rerender.all(in: object)
    for rerender in rerenders { rerender.connect(owner) }
  }

  override func forget(_ node: ViewNode) {
    super.forget(node)
    tree.stopObserving()
    for rerender in rerenders { rerender.disconnect(node) }
  }

  override func reset() {
    object = nil
  }
}
