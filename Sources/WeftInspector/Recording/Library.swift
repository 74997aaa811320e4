/// All recordings. The tasks that watch tabs write here, and inspector pages on any loop read.
final class Library: Sendable {
  private struct Contents {
    /// The recordings, in the order they were added.
    var recordings: [Recording] = []
    /// The ids of closed tabs and of files, in the order they ended.
    var finished: [Listing.Status: [String]] = [:]
    var observers: [Int: AsyncStream<Void>.Continuation] = [:]
    var lastObserver = 0
  }

  private let limits: Limits
  private let contents = Locked(Contents())

  init(limits: Limits) {
    self.limits = limits
  }

  /// The listings of all recordings, newest first.
  var listings: [Listing] {
    contents.withLock { $0.recordings.reversed().map { Listing($0, limits: limits) } }
  }

  /// Yields at once, and then after any change. Changes that come while nobody reads count as one.
  var changes: AsyncStream<Void> {
    let (stream, observer) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    let key = contents.withLock { contents in
      contents.lastObserver += 1
      contents.observers[contents.lastObserver] = observer
      return contents.lastObserver
    }
    observer.onTermination = { [contents] _ in contents.withLock { $0.observers[key] = nil } }
    observer.yield()
    return stream
  }

  func log(of id: String) -> PatchLog? {
    read(id) { $0.log }
  }

  /// As many of the steps in `range` as there are.
  func steps(_ range: Range<Int>, of id: String) -> [Step] {
    read(id) { $0.steps[range.clamped(to: $0.steps.indices)].map(\.self) } ?? []
  }

  /// The views as they were at a step, if those have been kept.
  func views(of id: String, atStep step: Int) -> [ViewSnapshot]? {
    read(id) { $0.views[step] } ?? nil
  }

  func views(of id: String, limit: Int) async -> [ViewSnapshot] {
    guard case .live(let tab) = read(id, \.source) else { return [] }
    return await tab.views(limit: limit)
  }

  /// Adds a recording, or returns false if there is no room for another live tab.
  @discardableResult
  func add(_ recording: Recording) -> Bool {
    change { contents in
      let finishedCount = contents.finished.values.joined().count
      if case .live = recording.source, contents.recordings.count - finishedCount >= limits.liveTabs
      {
        return false
      }
      contents.recordings.append(recording)
      retireIfFinished(recording, in: &contents)
      return true
    }
  }

  /// Counts `size` more bytes towards a log, and returns whether it is still within the limit.
  func reserve(_ size: Int, in id: String) -> Bool {
    var fits = false
    update(id) {
      $0.byteCount += size
      fits = $0.byteCount <= limits.logSize
    }
    return fits
  }

  /// Changes the recording of a tab that is live until now.
  func update(_ id: String, _ edit: (inout Recording) -> Void) {
    change { contents in
      guard let index = contents.recordings.firstIndex(where: { $0.id == id }) else { return }
      edit(&contents.recordings[index])
      contents.recordings[index].revision += 1
      retireIfFinished(contents.recordings[index], in: &contents)
    }
  }

  private func retireIfFinished(_ recording: Recording, in contents: inout Contents) {
    let status = Listing(recording, limits: limits).status
    guard status != .live else { return }
    var ids = contents.finished[status, default: []] + [recording.id]
    if ids.count > limits.finishedLogs {
      let oldest = ids.removeFirst()
      contents.recordings.removeAll { $0.id == oldest }
    }
    contents.finished[status] = ids
  }

  private func read<Value>(_ id: String, _ part: (Recording) -> Value) -> Value? {
    contents.withLock { $0.recordings.first { $0.id == id }.map(part) }
  }

  private func change<Result>(_ edit: (inout Contents) -> Result) -> Result {
    let (result, observers) = contents.withLock { (edit(&$0), $0.observers.values) }
    // Observers are told outside the lock, since a reader that is being cancelled needs the lock
    // too.
    for observer in observers { observer.yield() }
    return result
  }
}

/// How much the inspector keeps in memory.
struct Limits {
  /// Tabs that open while this many are recorded go unwatched.
  var liveTabs = 50
  /// How many closed tabs are kept, and likewise opened files. The oldest goes first.
  var finishedLogs = 10
  /// The bytes of one log, after which it stops growing. It is under the limit on a request's body,
  /// so that whatever is saved can be opened.
  var logSize = 8_000_000
}
