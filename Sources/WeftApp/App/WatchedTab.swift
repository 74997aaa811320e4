/// One live tab, as a ``Debugger`` sees it.
public struct WatchedTab: Sendable {
  /// Tells this tab from all others. It is not the tab's token, and grants nothing.
  public let id: String
  /// The tab's log with no entries yet.
  public let header: PatchLog

  let notes: AsyncStream<SessionTap.Note>
  let snapshot: @Sendable (_ limit: Int) async -> [ViewSnapshot]

  /// All that the tab does from first paint on, redacted. It ends when the tab closes.
  ///
  /// Iterate it once. What is not read yet waits in memory.
  public var activity: some AsyncSequence<TabActivity, Never> {
    Activities(notes: notes)
  }

  /// The tab's views as they are now, or none once it has closed. Their state is not redacted.
  ///
  /// The tab's event loop describes them, so set a `limit` on their number for a page that is large.
  public func views(limit: Int = .max) async -> [ViewSnapshot] {
    await snapshot(limit)
  }
}

/// One entry of a tab's log, with what it cost.
public struct TabActivity: Sendable {
  /// The event, frame, timer or received value.
  public let entry: PatchLog.Entry
  /// Its size on the wire. The first frame counts in full, even if it travelled as HTML.
  public let byteCount: Int
  /// For a frame: the views that rendered since the last one, and why.
  public let renders: [RenderRecord]
  /// For the first frame after an event, a timer or a received value: how long the server took.
  public let latency: Duration?
  /// For a frame: the views as they were then, if a ``ViewDebugger`` watches the tab.
  package let views: [ViewSnapshot]?
}

private struct Activities: AsyncSequence {
  struct Iterator: AsyncIteratorProtocol {
    var notes: AsyncStream<SessionTap.Note>.Iterator
    var redactor = Redactor()

    mutating func next() async -> TabActivity? {
      guard let note = await notes.next(), let entry = try? note.entry() else { return nil }
      return TabActivity(
        entry: redactor.redact(entry), byteCount: note.byteCount, renders: note.renders,
        latency: note.latency, views: note.views)
    }
  }

  let notes: AsyncStream<SessionTap.Note>

  func makeAsyncIterator() -> Iterator {
    Iterator(notes: notes.makeAsyncIterator())
  }
}
