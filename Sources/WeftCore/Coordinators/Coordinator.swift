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
/// After a restart, a `Codable` object is decoded in place of the one that is made. Any other gets
/// the values of its properties back, if all that have changed can be saved.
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
  static var cellType: Any.Type? { Object.self }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    if cellIndex == node.cells.count {
      node.cells.append(CoordinatorCell(make, owner: node, isSaved: isSaved))
    }
    cell = unsafeDowncast(node.cells[cellIndex], to: CoordinatorCell<Object>.self)
  }
}

/// The storage behind one `@Coordinator` property.
final class CoordinatorCell<Object: AnyObject>: Source, StateStorage {
  private(set) var object: Object?
  private var rerenders: [Rerender] = []

  override var storage: (any StateStorage)? { self }

  var untrackedValue: Object? {
    get { object }
    set {
      guard newValue !== object else { return }
      object = newValue
      if let owner = savedCell?.node { connectRerenders(to: owner) }
    }
  }

  init(_ make: () -> Object, owner: ViewNode, isSaved: Bool) {
    super.init(tree: owner.tree, owner: owner)
    tree.startObserving()
    var made = make()
    ownsObject = isKnownUniquelyReferenced(&made)
    object = made
    if isSaved { startSaving(at: owner.cells.count) }
    connectRerenders(to: owner)
  }

  private func connectRerenders(to owner: ViewNode) {
    for rerender in rerenders { rerender.disconnect(owner) }
    rerenders = object.map(Rerender.all) ?? []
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
