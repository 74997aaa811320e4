// A write names the owner number of this node's last claim. If another node has claimed since, it is
// refused, and this one claims again, merges and writes once more.
extension BrowserValues {
  /// Has the edits stored, one write at a time.
  func write() {
    let (isLoaded, starts) = contents.withLock { contents in
      let starts = contents.isLoaded && !contents.isWriting && !contents.copy.edits.isEmpty
      if starts { contents.isWriting = true }
      return (contents.isLoaded, starts)
    }
    guard isLoaded else { return contents.withLock { $0.copy.edits.isEmpty } ? () : retry() }
    guard starts else { return }
    archive.start { [self] in
      do {
        try await storeEdits()
        if contents.withLock({ exchange(&$0.readsAfterWriting, with: false) }) { refresh() }
      } catch {
        contents.withLock { $0.isWriting = false }
        retry()
      }
    }
  }

  private func storeEdits() async throws {
    var (since, refusals) = (archive.clock.now, 0)
    while let (owner, sent) = takeEdits() {
      guard let owner else {
        // Two nodes that claim in step would refuse each other for ever.
        if refusals > 1 {
          try await Task.sleep(for: .milliseconds(Int.random(in: 0...min(refusals * 4, 100))))
        }
        try await claim()
        continue
      }
      let outcome: StoreWriter.Outcome = await withCheckedContinuation { [since] continuation in
        archive.writer.submit(
          .init(
            key: key, owner: owner, values: sent.mapValues(\.value), lifetime: Self.lifetime,
            since: since, completions: [{ continuation.resume(returning: $0) }]))
      }
      contents.withLock { $0.copy.note(outcome, of: sent) }
      switch outcome {
      case .failed(let problem):
        throw problem
      case .refused:
        refusals += 1
      case .stored, .incomplete:
        (since, refusals) = (archive.clock.now, 0)
        archive.announceChange(toBrowser: key)
      }
    }
  }

  /// Nil, and the end of writing, if the store has everything.
  private func takeEdits() -> (owner: Int?, values: [String: StampedValue])? {
    contents.withLock { contents in
      let copy = contents.copy
      contents.isWriting = !copy.edits.isEmpty
      return copy.edits.isEmpty
        ? nil : (copy.owner, copy.values.filter { copy.edits[$0.key] != nil })
    }
  }

  private func claim() async throws {
    let claim = try await archive.claim(key, lifetime: Self.lifetime)
    let (changed, hasClash) = contents.withLock { $0.copy.rebase(on: claim) }
    if hasClash { noteClash() }
    tell(of: changed)
  }

  /// Tries again for as long as the browser has a tab here, or else for a time after its last edit.
  private func retry() {
    let (wasRetrying, lastEdit) = contents.withLock {
      (exchange(&$0.isRetrying, with: true), $0.lastEdit)
    }
    guard !wasRetrying else { return }
    let isRecent = lastEdit.map { $0.duration(to: archive.clock.now) < TabState.lifetime } == true
    Task.detached { [weak self, kept = isRecent ? self : nil, clock = archive.clock] in
      defer { withExtendedLifetime(kept) {} }
      try await clock.sleep(for: .seconds(2))
      guard let self else { return }
      if !contents.withLock({ $0.isLoaded }) { await load() }
      contents.withLock { $0.isRetrying = false }
      write()
    }
  }
}
