import WeftCore

extension View {
  /// Disables the controls in this view. Nothing inside it can enable them again.
  ///
  /// The server ignores their events too. An HTML element needs the attribute `.disabled()`.
  public func disabled(_ isDisabled: Bool) -> some View {
    Disabling(content: self, isDisabled: isDisabled)
  }
}

private struct Disabling<Content: View>: View {
  let content: Content
  let isDisabled: Bool
  @Environment(\.isEnabled) var isEnabled

  var body: some View {
    content.environment(\.isEnabled, isEnabled && !isDisabled)
  }
}

extension EnvironmentValues {
  private enum IsEnabledKey: EnvironmentKey {
    static let defaultValue = true
  }

  /// False inside a view that is `disabled`.
  public var isEnabled: Bool {
    get { self[IsEnabledKey.self] }
    set { self[IsEnabledKey.self] = newValue }
  }
}
