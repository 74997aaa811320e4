extension View {
  /// Disables the controls and links in this view, HTML elements included. Nothing inside it can enable
  /// them again.
  ///
  /// The server ignores their events, and the clicks and keys of any other element in the view.
  public func disabled(_ isDisabled: Bool) -> some View {
    DisabledView(content: self, isDisabled: isDisabled)
  }
}

/// A view with `disabled` on it, whatever that view is.
package protocol AnyDisabledView {
  var isDisabled: Bool { get }
  var disabledContent: Any { get }
}

private struct DisabledView<Content: View>: PrimitiveView, AnyDisabledView {
  let content: Content
  let isDisabled: Bool

  var disabledContent: Any { content }

  static func write(_ view: Self, to writer: inout TreeWriter) {
    // Elements look at `isEnabled` even while it is true, so that they render when it changes.
    writer.checkForDisabledElements()
    let content = view.content.environment(\.addsDisabling, view.isDisabled)
    type(of: content).write(content, to: &writer)
  }
}

/// One use of `disabled`. It leads to the one around it and copies nothing from there, so it needs
/// no view of its own to follow that, and is no part of any stable path.
private struct Disabling: Equatable {
  let isDisabled: Bool
  var outer: EnvironmentValues?

  static func == (lhs: Self, rhs: Self) -> Bool { lhs.isDisabled == rhs.isDisabled }
}

extension EnvironmentValues {
  private enum DisablingKey: EnvironmentKey {
    static var defaultValue: Disabling { Disabling(isDisabled: false) }
  }

  /// False inside a view that is `disabled`.
  public package(set) var isEnabled: Bool {
    get {
      let disabling = self[DisablingKey.self]
      return !disabling.isDisabled && disabling.outer?.isEnabled != false
    }
    set { self[DisablingKey.self] = Disabling(isDisabled: !newValue) }
  }

  fileprivate var addsDisabling: Bool {
    get { false }
    set { self[DisablingKey.self] = Disabling(isDisabled: newValue, outer: self) }
  }
}
