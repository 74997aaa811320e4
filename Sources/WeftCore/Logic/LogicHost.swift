/// Runs a ``Logic`` unit with no page.
///
/// ```swift
/// let host = LogicHost(Checkout(cart: cart), scheduler: scheduler) { print($0) }
/// host.onChange = { draw($0) }
/// host.onOutput = { finish($0) }
/// draw(host.rendering)
/// ```
///
/// Use it and its renderings only on its scheduler's thread. Releasing it stops it.
public final class LogicHost<Root: Logic> {
  /// Stands where a renderer would, to learn when the units have settled.
  private final class Receiver: Renderer {
    let root = 0
    var latest: Root.Rendering?
    weak var host: LogicHost?

    func view(of root: Root) -> LogicView<Root, EmptyView> {
      LogicView(root) { rendering in self.keep(rendering) }
    }

    private func keep(_ rendering: Root.Rendering) -> EmptyView {
      latest = .some(rendering)
      return EmptyView()
    }

    func commit() {
      guard let host, let rendering = latest.take() else { return }
      host.rendering = rendering
      host.onChange?(rendering)
    }

    // Units have no nodes, so none of these is ever called.
    func mount(_ insertion: Insertion, at position: Position<Int>) -> Range<Int> { insertion.ids }
    func update(_ target: Int, with change: NodeChange) {}
    func move(_ siblings: Siblings<Int>, to position: Position<Int>) {}
    func unmount(_ siblings: Siblings<Int>, completion: @escaping () -> Void) { completion() }
  }

  /// The current rendering.
  public private(set) var rendering: Root.Rendering
  /// Called with each new rendering. Changes that are made together give one call.
  public var onChange: ((Root.Rendering) -> Void)?
  /// Called with each output of the unit.
  public var onOutput: ((Root.Output) -> Void)?

  private let receiver: Receiver
  private let reconciler: Reconciler

  /// Renders `root` and starts its tasks. `report` receives each ``Diagnostic`` and error.
  public init(
    _ root: Root, scheduler: any Scheduler, environment: EnvironmentValues = EnvironmentValues(),
    report: @escaping (any Error) -> Void
  ) {
    let receiver = Receiver()
    let view = OutputView<_, Root.Output>(
      content: receiver.view(of: root), handler: .immediate { receiver.host?.onOutput?($0) })
    self.receiver = receiver
    reconciler = Reconciler(
      view, renderer: receiver, scheduler: scheduler, environment: environment, report: report)
    guard let first = receiver.latest.take() else { preconditionFailure("mounting renders") }
    rendering = first
    receiver.host = self
    reconciler.start()
  }

  /// Gives the unit new props. Its state stays.
  public func update(_ root: Root) {
    let tree = reconciler.tree
    guard let node = tree.root?.slots.first as? LogicViewNode<Root, EmptyView> else { return }
    node.view = receiver.view(of: root)
    tree.invalidate(node)
  }

  /// Renders what has changed now, instead of when the scheduler gets to it.
  public func flush() {
    reconciler.flush()
  }

  /// Unmounts the unit and its children, and cancels their tasks.
  public func stop() {
    reconciler.stop()
  }
}
