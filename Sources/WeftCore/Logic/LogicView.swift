/// Runs a ``Logic`` unit for as long as this view is mounted, and shows its renderings.
///
/// ```swift
/// LogicView(Checkout(cart: cart)) { screen in CheckoutScreen(screen) }
///   .onOutput { (output: Checkout.Output) in finish(output) }
/// ```
public struct LogicView<Root: Logic, Content: View>: PrimitiveView {
  let root: Root
  let content: (Root.Rendering) -> Content

  /// Creates a view of `root`. Its outputs go to the nearest `onOutput`.
  public init(_ root: Root, @ViewBuilder content: @escaping (Root.Rendering) -> Content) {
    self.root = root
    self.content = content
  }

  /// Gives the view a node of its own, which holds the unit.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    let node = writer.slot { block, scope, depth in
      LogicViewNode<Root, Content>(
        type: block.tree.cache.viewType(of: Self.self), parent: block, scope: scope, depth: depth)
    }
    node.view = view
    node.needsRender = true
  }
}

extension LogicView: BuiltInView {
  package static var pathStep: String { "LogicView" }
}

final class LogicViewNode<Root: Logic, Content: View>: UnitOwner {
  var view: LogicView<Root, Content>?

  override func render() {
    guard tellKeeperOfRender(isFirst: shape === tree.cache.emptyShape) else { return }
    asReader {
      guard let view else { return }
      renderingUnits {
        let rendering = render(view.root, key: nil) { [self] output in
          send(output, from: tree.cache.viewType(of: Root.self))
        }
        update(Content.self) { Content.write(view.content(rendering), to: &$0) }
      }
    }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    view = nil
  }
}
