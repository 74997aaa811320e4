extension View {
  /// Makes the buttons and forms in this view refuse to act while the page is offline, and tell
  /// the visitor. They would otherwise act when the connection is back.
  public func requiringConnection() -> some View {
    environment(\.actionGuard, .requiringConnection)
  }

  /// Like ``requiringConnection()``, and also refuses if `value` has changed since the page that
  /// the visitor saw. For a submit button, apply it to the ``Form``.
  ///
  /// ```swift
  /// Button("Pay \(total)") { try await charge(total) }.requiringConnection(guarding: total)
  /// ```
  public func requiringConnection(guarding value: some Encodable) -> some View {
    environment(\.actionGuard, .requiringConnection(guarding: value))
  }
}

extension EnvironmentValues {
  private enum ActionGuardKey: EnvironmentKey {
    static var defaultValue: HTMLAttribute? { nil }
  }

  var actionGuard: HTMLAttribute? {
    get { self[ActionGuardKey.self] }
    set { self[ActionGuardKey.self] = newValue }
  }
}

extension HTMLElement {
  func guarded(by attribute: HTMLAttribute?) -> Self {
    attribute.map { attributes([$0]) } ?? self
  }
}
