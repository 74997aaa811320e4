/// Watches the sessions on one event loop.
package protocol SessionWatcher {
  /// Called as a session goes live, which is the time to set the tap's sink.
  func watch(_ session: Session, through tap: SessionTap)

  /// Lets a replay move its clock just where the recorded one had moved.
  func clockWillBeRead(ordinal: Int)
}
