/// Keeps a tree of views mounted in a renderer, and tells the renderer what changes.
///
/// ```swift
/// let reconciler = Reconciler(Counter(), renderer: renderer, scheduler: scheduler) { print($0) }
/// reconciler.start()
/// reconciler.send("click", to: buttonID)
/// ```
///
/// Use it only on its scheduler's thread. Releasing it stops it.
public final class Reconciler {
  /// How deep views, list rows, branches and elements may nest, counted together.
  package static let maximumDepth = 1000

  package let tree: Tree

  /// Renders `view` and mounts it. Tasks and `onAppear` actions wait for ``start()``.
  ///
  /// `report` receives each ``Diagnostic``, and each error that no ``ErrorBoundary`` caught.
  public convenience init(
    _ view: some View, renderer: some Renderer, scheduler: any Scheduler,
    environment: EnvironmentValues = EnvironmentValues(), report: @escaping (any Error) -> Void
  ) {
    self.init(
      view, renderer: renderer, scheduler: scheduler, cache: RenderCache(),
      environment: environment, report: report)
  }

  package init<Content: View>(
    _ view: Content, renderer: some Renderer, scheduler: any Scheduler, cache: RenderCache,
    trace: RenderTrace? = nil, environment: EnvironmentValues, prepare: (Tree) -> Void = { _ in },
    report: @escaping (any Error) -> Void
  ) {
    let output: any ErasedRenderer =
      (renderer as? any NumberingRenderer).map(NumberedOutput.init)
      ?? RendererOutput(renderer: renderer)
    tree = Tree(output: output, scheduler: scheduler, cache: cache, report: report)
    tree.trace = trace
    tree.keeper = environment.stateKeeper
    prepare(tree)
    tree.mountRoot(view, environment: environment)
  }

  deinit {
    tree.stop()
  }

  /// Makes the tree live: runs its `onAppear` actions and starts its tasks.
  public func start() {
    tree.start()
  }

  /// Runs the handlers that node `id` has for the trigger named `event`.
  ///
  /// The event is dropped if that node is gone or disabled, or if `values` do not fit the event.
  public func send(_ event: String, values: [String] = [], to id: Int) {
    if let element = tree.listener(id), !tree.allows(event, on: element) { return }
    _ = try? tree.dispatch(event, values: values, to: id) {}
  }

  /// Renders what has changed now, instead of when the scheduler gets to it.
  public func flush() {
    tree.flush()
  }

  /// Unmounts everything. Tasks are cancelled; handlers that are running finish.
  public func stop() {
    tree.stop()
  }
}
