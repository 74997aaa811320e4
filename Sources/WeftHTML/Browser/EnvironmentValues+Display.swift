extension EnvironmentValues {
  private enum ViewportKey: EnvironmentKey {
    static var defaultValue: Size? { nil }
  }

  /// The size of the browser's viewport, scroll bars included. It is nil until the browser has
  /// answered.
  public var viewportSize: Size? {
    get { self[ViewportKey.self] ?? reported(\.viewport) }
    set { self[ViewportKey.self] = newValue }
  }

  /// The appearance that the visitor prefers. It is light until the browser has answered.
  public var colorScheme: ColorScheme {
    get { self[ofType: ColorScheme.self] ?? reported(\.colorScheme) ?? .light }
    set { self[ofType: ColorScheme.self] = newValue }
  }

  /// The appearance that the app has set, if it has.
  package var preferredScheme: ColorScheme? {
    get { self[ofType: ColorScheme.self] }
    set { self[ofType: ColorScheme.self] = newValue }
  }
}

/// A light or a dark appearance.
public enum ColorScheme: String, CaseIterable, Codable, Sendable {
  /// Dark content on a light background.
  case light
  /// Light content on a dark background.
  case dark
}

extension ColorScheme: BrowserFact {
  package static let factName = "scheme"

  package static func read(report: String) -> Self? { Self(rawValue: report) }
}
