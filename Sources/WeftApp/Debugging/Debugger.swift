/// Something that watches an app's live tabs. The recorder and the inspector are debuggers.
///
/// ```swift
/// struct Tally: Debugger {
///   func watch(_ tab: WatchedTab) async {
///     var bytes = 0
///     for await activity in tab.activity { bytes += activity.byteCount }
///     print("\(tab.header.url) took \(bytes) bytes")
///   }
/// }
/// ```
public protocol Debugger: Sendable {
  /// Called in a task of its own, off the event loops, when a tab goes live.
  ///
  /// Return once ``WatchedTab/activity`` has ended: shutdown waits for it.
  func watch(_ tab: WatchedTab) async
}
