extension View {
  /// Runs `action` with each value of its type that this view, or any view in it, sends.
  ///
  /// ```swift
  /// ForEach(items) { Row(item: $0) }.onOutput { (action: Row.Action) in apply(action) }
  /// ```
  ///
  /// The value goes no further. To pass it on, send it through an ``Output`` of your own.
  @inlinable
  public func onOutput<Value>(perform action: @escaping (Value) throws -> Void) -> some View {
    OutputView(content: self, handler: .immediate(action))
  }

  /// Starts `action` with each value of its type. Like any handler, it runs to its end.
  @inlinable
  public func onOutput<Value>(perform action: @escaping (Value) async throws -> Void) -> some View {
    OutputView(content: self, handler: .awaited(action))
  }
}

@usableFromInline
enum OutputHandler<Value> {
  case immediate((Value) throws -> Void)
  case awaited((Value) async throws -> Void)
}

@usableFromInline
struct OutputView<Content: View, Value>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let handler: OutputHandler<Value>

  @usableFromInline
  init(content: Content, handler: OutputHandler<Value>) {
    self.content = content
    self.handler = handler
  }

  @inlinable
  static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.withOutputs(to: view.handler) { Content.write(view.content, to: &$0) }
  }
}

/// Marks the views whose outputs go to one handler. It outlasts its block, because a handler that
/// was running in one of them may still send.
final class OutputScope<Value>: EnvironmentScope {
  private let block: Block
  fileprivate var handler: OutputHandler<Value>

  fileprivate init(_ handler: OutputHandler<Value>, in block: Block, outer: EnvironmentValues) {
    self.block = block
    self.handler = handler
    super.init(inheriting: outer, in: block.tree)
  }

  func receive(_ value: Value) {
    let tree = block.tree
    tree.refreshClosures(around: block)
    switch handler {
    case .immediate(let action):
      do { try action(value) } catch { tree.fail(error, at: block) }
    case .awaited(let action):
      tree.startHandler(at: block, { try await action(value) })
    }
  }
}

private final class OutputEffect<Value>: Effect {
  var scope: OutputScope<Value>?
}

extension TreeWriter {
  @usableFromInline
  mutating func withOutputs<Value>(
    to handler: OutputHandler<Value>, content: (inout TreeWriter) -> Void
  ) {
    let holder = effect(OutputEffect<Value>.self)
    let inner = holder.scope ?? OutputScope(handler, in: block, outer: environment)
    holder.scope = inner
    inner.handler = handler

    let outer = scope
    scope = inner
    content(&self)
    scope = outer
  }
}
