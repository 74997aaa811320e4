import WeftFoundation

/// Opens a URL: a path of this app in the same tab, and another site in a new one.
///
/// ```swift
/// @Environment(\.openURL) private var openURL
/// ```
///
/// Where the browser blocks a new tab, the site opens in this one.
public struct OpenURLAction {
  package static let command = "openURL"

  fileprivate weak var bridge: BrowserBridge?

  /// Opens `url`. One that would run script is blocked, as in a link.
  public func callAsFunction(_ url: URL) {
    guard let bridge else { return }
    let address = url.relativeString.harmlessURL
    bridge.send(
      Self.command, [PathPrefix.applies(to: address) ? bridge.prefix.added(to: address) : address],
      in: "open")
  }
}

extension EnvironmentValues {
  /// Opens a URL from a handler.
  public var openURL: OpenURLAction { OpenURLAction(bridge: bridge) }
}
