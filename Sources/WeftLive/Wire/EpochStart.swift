/// What the client does with the page that it has when an epoch starts.
package enum EpochStart: Int, Decodable, Sendable {
  /// Keeps it: its nodes are the session's.
  case adopt
  /// Replaces it with the same page, so that events which were never sent still apply.
  case rebuildUnchanged
  /// Replaces it with another page.
  case rebuildChanged
  /// Replaces it with one restored from the tab's saved state. Elements are matched by position,
  /// and events that were never sent apply if the client finds the page to be the one that it had.
  case restored
}
