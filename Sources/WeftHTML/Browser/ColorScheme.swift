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
