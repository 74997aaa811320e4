/// A live page in the middle of an epoch, in the form that a log can start from.
package struct PageCopy: Sendable {
  /// The frame that builds the page. Its nodes are numbered from 1, in document order.
  package let frame: [UInt8]
  /// The ids that the session has for those nodes, and the highest that it has given out.
  package let ids: [Int]
  package let lastID: Int
  /// The number of the last frame that the page includes.
  package let lastFrame: Int
}

extension Session {
  /// Copies the page, and makes later frames depend on no earlier ones for their templates.
  /// Returns nil while anything is under way.
  package func copyPage() -> PageCopy? {
    guard isConnected, tree.isIdle, !tree.isHeld, channel.renderer.draft.operations.bytes.isEmpty
    else { return nil }
    channel.renderer.forgetTemplates()
    return PageCopy(
      frame: channel.fullFrame(of: tree), ids: tree.placedNodes.map(\.id), lastID: tree.lastID,
      lastFrame: channel.lastFrame)
  }
}
