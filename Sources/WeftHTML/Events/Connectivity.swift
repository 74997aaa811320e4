import WeftCore

/// Whether a page has a socket, for the views that ask.
package final class Connectivity: PageService {
  package let isConnected: TrackedValue<Bool>

  package init(bridge: BrowserBridge, tree: Tree) {
    isConnected = TrackedValue(true, in: tree)
  }
}

extension EnvironmentValues {
  /// False while the tab has lost its connection and the session waits for it to come back.
  ///
  /// The visitor cannot see what is rendered meanwhile. Use it to pause work, or to tell others.
  public var isConnected: Bool { bridge?.service(Connectivity.self)?.isConnected.value ?? true }
}
