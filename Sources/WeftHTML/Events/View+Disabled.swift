import WeftCore

extension View {
  /// Disables the controls in this view, HTML elements included. Nothing inside it can enable
  /// them again.
  ///
  /// The server ignores their events, and the clicks and keys of any other element in the view.
  public func disabled(_ isDisabled: Bool) -> some View {
    Disabling(content: self, isDisabled: isDisabled)
  }
}

private struct Disabling<Content: View>: View {
  let content: Content
  let isDisabled: Bool
  @Environment(\.isEnabled) var isEnabled

  var body: some View {
    Barrier(content: content).environment(\.isEnabled, isEnabled && !isDisabled)
  }
}

/// Has elements look at `isEnabled`, even while it is true, so that they render when it changes.
private struct Barrier<Content: View>: PrimitiveView {
  let content: Content

  static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.noteBarrier(isUp: true)
    Content.write(view.content, to: &writer)
  }
}

extension EnvironmentValues {
  /// False inside a view that is `disabled`.
  public package(set) var isEnabled: Bool {
    get { !self[IsDisabledKey.self] }
    set { self[IsDisabledKey.self] = !newValue }
  }
}
