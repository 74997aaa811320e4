extension View {
  /// Makes the buttons, forms and keys in this view refuse to act while the page is offline, and tell
  /// the visitor. They would otherwise act when the connection is back.
  public func requiringConnection() -> some View {
    guarded(by: .requiringConnection)
  }

  /// Like ``requiringConnection()``, and also refuses if `value` has changed since the page that
  /// the visitor saw.
  ///
  /// ```swift
  /// Button("Pay \(total)") { try await charge(total) }.requiringConnection(guarding: total)
  /// ```
  public func requiringConnection(guarding value: some Encodable) -> some View {
    guarded(by: .requiringConnection(guarding: value))
  }
}

extension HTMLElement {
  func guarded(by attribute: HTMLAttribute?) -> Self {
    attribute.map { attributes([$0]) } ?? self
  }
}
