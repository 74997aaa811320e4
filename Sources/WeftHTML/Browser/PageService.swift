import WeftCore

/// A feature's share of one page. It is made on first use, so other pages pay nothing for it.
package protocol PageService: AnyObject {
  init(bridge: BrowserBridge, tree: Tree)

  /// Called once, when the page closes.
  func close()
}

extension PageService {
  package func close() {}
}
