/// A mounted view at one moment, with its values as text.
public struct ViewSnapshot: Equatable, Sendable {
  /// A prop or a piece of state.
  public struct Property: Equatable, Sendable {
    /// The property's name.
    public let name: String
    /// The value, cut short if it is large.
    public let value: String
  }

  /// The name of the view's type.
  public let name: String
  /// The key of the nearest `ForEach` row or `key(_:)` between this view and its parent.
  public let key: String?
  /// The stable path, which no other mounted view has.
  public let path: String
  /// What the parent passed in.
  public let props: [Property]
  /// The view's `@State`.
  public let state: [Property]
  /// The views in its body.
  public let children: [ViewSnapshot]
}

extension Tree {
  /// The outermost mounted views, with all that is in them.
  package var snapshot: [ViewSnapshot] { root?.snapshots(key: nil) ?? [] }
}

extension Node {
  fileprivate func snapshots(key: String?) -> [ViewSnapshot] {
    if let list = self as? KeyedList, list.kind == .forEach || list.kind == .key {
      return children.flatMap { $0.snapshots(key: list.describeKey(at: $0.index)) }
    }
    guard let node = self as? ViewNode else { return children.flatMap { $0.snapshots(key: key) } }

    var (props, state): ([ViewSnapshot.Property], [ViewSnapshot.Property]) = ([], [])
    func collect(from value: Any) {
      for case (let label?, let value) in Mirror(reflecting: value).children {
        let name = String(label.drop { $0 == "_" })
        if value is any ViewModifier {
          collect(from: value)
        } else if let wrapper = value as? any InspectableWrapper {
          let property = ViewSnapshot.Property(name: name, value: summary(of: wrapper.inspected))
          if value is any MountedProperty { state.append(property) } else { props.append(property) }
        } else if !(value is any MountedProperty) {
          props.append(.init(name: name, value: summary(of: value)))
        }
      }
    }
    node.untypedView.map(collect)
    return [
      ViewSnapshot(
        name: node.type.name, key: key, path: stablePath, props: props, state: state,
        children: children.flatMap { $0.snapshots(key: nil) })
    ]
  }
}

private protocol InspectableWrapper {
  var inspected: Any { get }
}

extension State: InspectableWrapper {
  fileprivate var inspected: Any { wrappedValue }
}

extension Binding: InspectableWrapper {
  fileprivate var inspected: Any { wrappedValue }
}
