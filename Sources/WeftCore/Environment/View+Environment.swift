/// Content that depends on the environment. It adds no node.
package struct EnvironmentReader<Content: View>: PrimitiveView {
  private let content: (EnvironmentValues) -> Content

  package init(content: @escaping (EnvironmentValues) -> Content) {
    self.content = content
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    Content.write(view.content(writer.environment), to: &writer)
  }
}

extension View {
  /// Overrides an environment value for this view and everything in it.
  @inlinable
  public func environment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value
  ) -> some View {
    EnvironmentView(content: self) { $0[keyPath: keyPath] = value }
  }
}

@usableFromInline
struct EnvironmentView<Content: View>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let change: (inout EnvironmentValues) -> Void

  @inlinable
  init(content: Content, change: @escaping (inout EnvironmentValues) -> Void) {
    self.content = content
    self.change = change
  }

  @inlinable
  static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.withEnvironment(view.change) { Content.write(view.content, to: &$0) }
  }
}

/// Keeps a scope from one render to the next.
private final class ScopeEffect: Effect {
  var scope: EnvironmentScope?
}

extension TreeWriter {
  @usableFromInline
  package mutating func withEnvironment(
    _ change: (inout EnvironmentValues) -> Void, content: (inout TreeWriter) -> Void
  ) {
    let holder = effect(ScopeEffect.self)
    let inner = holder.scope ?? EnvironmentScope(inheriting: environment, in: block.tree)
    if !inner.override(change), holder.scope != nil {
      for slot in block.slots { slot.invalidateSubtree() }
    }
    holder.scope = inner

    let outer = scope
    scope = inner
    content(&self)
    scope = outer
  }
}

/// Content that depends on the writer's environment or resources. It adds no node.
package struct WriterReader<Content: View>: PrimitiveView {
  private let content: (inout TreeWriter) -> Content

  package init(content: @escaping (inout TreeWriter) -> Content) {
    self.content = content
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    let content = view.content(&writer)
    Content.write(content, to: &writer)
  }
}

extension View {
  /// Overrides several environment values. `change` has to set the same ones each time.
  package func changingEnvironment(_ change: @escaping (inout EnvironmentValues) -> Void)
    -> some View
  {
    EnvironmentView(content: self, change: change)
  }

  /// Writes this view, for one that chooses what to write by itself.
  package func write(into writer: inout TreeWriter) {
    Self.write(self, to: &writer)
  }
}
