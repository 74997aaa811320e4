extension View {
  /// Disables the controls in this view, HTML elements included. Nothing inside it can enable
  /// them again.
  ///
  /// The server ignores their events, and the clicks and keys of any other element in the view.
  public func disabled(_ isDisabled: Bool) -> some View {
    // Elements look at `isEnabled` even while it is true, so that they render when it changes.
    EffectView(environment(\.addsDisabling, isDisabled)) { $0.checkForDisabledElements() }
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
