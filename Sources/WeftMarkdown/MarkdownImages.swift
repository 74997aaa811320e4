/// Says which images a ``Markdown`` view loads. Any other image shows as a link.
///
/// Loading an image tells its server who is reading, and whatever the text has put in its address.
/// The page's content security policy has to allow another site too.
public struct MarkdownImages: Hashable, Sendable {
  private enum Rule: Hashable {
    case none
    case localAnd(hosts: [String])
    case all
  }

  private let rule: Rule

  /// No image is loaded.
  public static let never = Self(rule: .none)
  /// Images are loaded only from the page's own site, by a path such as `/logo.png`.
  public static let local = Self(rule: .localAnd(hosts: []))
  /// Images are loaded from any site. Use this only for text that you trust.
  public static let all = Self(rule: .all)

  /// Images are loaded from the page's own site, and over HTTPS from exactly these hosts.
  public static func hosts(_ hosts: String...) -> Self {
    Self(rule: .localAnd(hosts: hosts.map { $0.lowercased() }))
  }

  func allows(_ url: SafeURL) -> Bool {
    switch rule {
    case .none: false
    case .localAnd(let hosts):
      url.isLocal || hosts.contains { url.text.lowercased().hasPrefix("https://\($0)/") }
    case .all: url.scheme == nil || url.scheme == "http" || url.scheme == "https"
    }
  }
}
