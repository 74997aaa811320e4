/// What a page looked like as its session ended, for a client that has missed the last frames.
package struct LastSight: Codable, Equatable, Sendable {
  /// The frames after this one mounted, moved and removed nothing.
  let steadyFrame: Int
  let digest: String
}

extension Session {
  /// Nil if the client has every frame, and if the page may show a secret.
  package var lastSight: LastSight? {
    tree.flush()
    guard bridge.secrets == nil, let frame = channel.steadyFrame else { return nil }
    return LastSight(steadyFrame: frame, digest: firstPaint().digest)
  }

  /// Has the first frame say which of the client's events is the last that the restored state shows.
  package func noteRestore(through event: Int) {
    channel.restorePoint = RestorePoint(savedEvent: event)
  }

  /// Has the first frame also say that the client's epoch ended with the saved event.
  ///
  /// If this page is the one that the old session ended with, and the client has that page's nodes,
  /// an event goes to the same element as it would have in a session that had lived on.
  package func noteCleanEnd(after sight: LastSight?, hello: ClientMessage.Hello) {
    let isSame = sight.map { sight in
      hello.isAdopted && hello.lastFrame >= sight.steadyFrame && sight.digest == firstPaint().digest
    }
    channel.restorePoint?.end = isSame == true ? .cleanWithSameNodes : .clean
  }
}
