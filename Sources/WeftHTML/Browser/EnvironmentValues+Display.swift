import WeftCore

extension EnvironmentValues {
  private enum ViewportKey: EnvironmentKey {
    static var defaultValue: Size? { nil }
  }

  private enum ColorSchemeKey: EnvironmentKey {
    static var defaultValue: ColorScheme? { nil }
  }

  /// The size of the browser's viewport, scroll bars included. It is nil until the browser has
  /// answered.
  public var viewportSize: Size? {
    get { self[ViewportKey.self] ?? reported(\.viewport) }
    set { self[ViewportKey.self] = newValue }
  }

  /// The appearance that the visitor prefers. It is light until the browser has answered.
  public var colorScheme: ColorScheme {
    get { self[ColorSchemeKey.self] ?? reported(\.colorScheme) ?? .light }
    set { self[ColorSchemeKey.self] = newValue }
  }
}
