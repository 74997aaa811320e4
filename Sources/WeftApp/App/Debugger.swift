import Dispatch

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

/// A debugger that gets a description of the tab's views with each frame.
package protocol ViewDebugger: Debugger {
  /// The most views in one description.
  var viewLimit: Int { get }
}

/// Hands each tab that goes live to every debugger.
final class DebuggerHub: SessionWatcher, Sendable {
  private let debuggers: [any Debugger]
  private let running = DispatchGroup()

  init?(_ debuggers: [any Debugger]) {
    guard !debuggers.isEmpty else { return nil }
    self.debuggers = debuggers
  }

  func watch(_ session: Session, through tap: SessionTap) {
    let id = SecureRandom.bytes(10).map { String($0 % 36, radix: 36) }.joined()
    let snapshot = Self.snapshotter(of: session)
    if let limit = debuggers.compactMap({ ($0 as? any ViewDebugger)?.viewLimit }).max() {
      tap.describeViews = { [weak session] in session?.snapshot(limit: limit) ?? [] }
    }
    let continuations = debuggers.map { debugger in
      let (notes, continuation) = AsyncStream.makeStream(of: SessionTap.Note.self)
      let tab = WatchedTab(id: id, header: tap.header, notes: notes, snapshot: snapshot)
      running.enter()
      Task.detached { [running] in
        await debugger.watch(tab)
        continuation.finish()
        running.leave()
      }
      return continuation
    }
    tap.sink = { note in
      for continuation in continuations {
        if let note { continuation.yield(note) } else { continuation.finish() }
      }
    }
  }

  func clockWillBeRead(ordinal: Int) {}

  /// Waits for the debuggers to finish with the tabs that have closed.
  func finish() async {
    await running.finished()
  }

  private static func snapshotter(of session: Session) -> @Sendable (Int) async -> [ViewSnapshot] {
    let scheduler = session.scheduler
    let read = Confined { [weak session] (limit: Int) in session?.snapshot(limit: limit) ?? []
    }
    return { limit in
      await withCheckedContinuation { continuation in
        scheduler.schedule { continuation.resume(returning: read.value(limit)) }
      }
    }
  }
}
