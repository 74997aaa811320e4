/// A mounted view at one moment, with its values as text.
public struct ViewSnapshot: Equatable, Sendable {
  /// A prop or a piece of state.
  public struct Property: Equatable, Sendable {
    /// The property's name.
    public let name: String
    /// The value, cut short if it is large.
    public let value: String
    /// The property wrapper, such as `@State`, or empty if it has none.
    package var wrapper = ""
  }

  /// The name of the view's type.
  public let name: String
  /// The key of the nearest `ForEach` row or `key(_:)` between this view and its parent.
  public let key: String?
  /// The stable path, which no other mounted view has.
  public let path: String
  /// What the parent passed in.
  public let props: [Property]
  /// The view's `@State`, `@AppStorage` and other properties of its own.
  public let state: [Property]
  /// The views in its body.
  public let children: [ViewSnapshot]
  /// How many more views follow `children`, which a limit left out.
  public let omittedCount: Int
}

extension Tree {
  /// Returns the outermost mounted views, with what is in them up to `limit` views in all.
  /// Each text for which `isHidden` is true is masked.
  package func snapshot(limit: Int = .max, hiding isHidden: ((String) -> Bool)? = nil)
    -> [ViewSnapshot]
  {
    var budget = max(limit, 0)
    return ViewSnapshot.take(
      root?.outermostViews(row: nil) ?? [], budget: &budget, hiding: isHidden)
  }
}

/// A view that has been found but not described, which is the costly part.
private struct FoundView {
  let node: ViewNode
  /// The nearest keyed row between the view and its parent.
  let row: Node?
}

extension Node {
  fileprivate func outermostViews(row: Node?) -> [FoundView] {
    if let node = self as? ViewNode, !pathPosition.isHidden {
      return [FoundView(node: node, row: row)]
    }
    let hasKeys = (self as? KeyedList).map { $0.showsKeys && [.forEach, .key].contains($0.kind) }
    return children.flatMap { $0.outermostViews(row: hasKeys == true ? $0 : row) }
  }
}

extension ViewSnapshot {
  /// Siblings get half of what is left, so that one long list cannot crowd out all else.
  fileprivate static func take(
    _ views: [FoundView], budget: inout Int, hiding isHidden: ((String) -> Bool)?
  ) -> [ViewSnapshot] {
    let taken = views.prefix(budget - budget / 2)
    budget -= taken.count
    return taken.map { ViewSnapshot($0, budget: &budget, hiding: isHidden) }
  }

  private init(_ view: FoundView, budget: inout Int, hiding isHidden: ((String) -> Bool)?) {
    let node = view.node
    var props: [ViewSnapshot.Property] = []
    var state: [ViewSnapshot.Property] = []
    func collect(from value: Any) {
      for case (let label?, let value) in Mirror(reflecting: value).children {
        let name = String(label.drop { $0 == "_" })
        if value is any ViewModifier {
          collect(from: value)
        } else if let wrapper = value as? any InspectableWrapper {
          let property = ViewSnapshot.Property(
            name: name, value: summary(of: wrapper.inspected, hiding: isHidden),
            wrapper: "@\(typeName(of: type(of: value)))")
          let isOwn = value is any MountedProperty || value is any DynamicProperty
          if isOwn { state.append(property) } else { props.append(property) }
        } else if !(value is any MountedProperty || value is any DynamicProperty) {
          props.append(.init(name: name, value: summary(of: value, hiding: isHidden)))
        }
      }
    }
    node.untypedView.map(collect)

    let inner = node.children.flatMap { $0.outermostViews(row: nil) }
    let children = Self.take(inner, budget: &budget, hiding: isHidden)
    self.init(
      name: node.type.name,
      key: view.row.flatMap { ($0.parent as? KeyedList)?.describeKey(at: $0.index) },
      path: node.stablePath, props: props, state: state, children: children,
      omittedCount: inner.count - children.count)
  }
}

/// A property wrapper that a snapshot shows by its value.
package protocol InspectableWrapper {
  var inspected: Any { get }
}

extension State: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}

extension Binding: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}

extension Bindable: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}

extension Coordinator: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}
