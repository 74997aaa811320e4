/// How a session came by its page, which decides what its client does with the page that it shows.
package enum PageOrigin {
  /// The client's epoch ended with every handler finished, and no event after the saved one ran.
  package struct CleanEnd {
    let sight: LastSight?

    package init(sight: LastSight?) {
      self.sight = sight
    }
  }

  /// The session rendered the client's first paint, and the client's token has claimed it.
  case firstPaint
  /// The session started with no state, as an island's always does.
  case mountedAfresh
  /// The session started with the tab's saved state, which shows the client's events up to
  /// `savedEvent`.
  case restored(savedEvent: Int, cleanEnd: CleanEnd?)
}

/// What a page looked like as its session ended, for a client that has missed the last frames.
/// Tabs' records store it, so the names of its properties are part of their format.
package struct LastSight: Codable, Equatable, Sendable {
  /// The frames after this one mounted, moved and removed nothing.
  let steadyFrame: Int
  let digest: String
}
