/// What a ``Logic`` unit renders children, runs tasks and sends outputs with.
///
/// Only ``send(_:)`` is for after the render has returned.
public struct LogicContext<Owner: Logic> {
  let node: TypedUnitNode<Owner>

  /// Renders a child and returns its rendering. `onOutput` takes what the child sends.
  ///
  /// The child's type and `key` are its identity. It keeps its state and tasks for as long as
  /// each render asks for it.
  public func render<Child: Logic>(
    _ child: Child, key: AnyHashable? = nil, onOutput: @escaping (Child.Output) throws -> Void
  ) -> Child.Rendering {
    node.render(child, key: key) { [node] output in
      do { try onOutput(output) } catch { node.tree.fail(error, at: node) }
    }
  }

  /// Renders a child that has no outputs, and returns its rendering.
  public func render<Child: Logic>(_ child: Child, key: AnyHashable? = nil) -> Child.Rendering
  where Child.Output == Never {
    node.render(child, key: key) { _ in }
  }

  /// Starts `action` once, and cancels it when a render leaves this call out or the unit goes.
  ///
  /// A task is known by the place of the call and by `id`, so another `id` starts it afresh.
  public func task(
    id: AnyHashable? = nil, file: String = #fileID, line: Int = #line, column: Int = #column,
    _ action: @escaping () async throws -> Void
  ) {
    node.keepTask(.init(id: id, file: file, line: line, column: column), action)
  }

  /// Tells the unit's parent. Once the unit is unmounted, this does nothing.
  public func send(_ output: Owner.Output) {
    node.emit(output)
  }
}
