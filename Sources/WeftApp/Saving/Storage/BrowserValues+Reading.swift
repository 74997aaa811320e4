// Takes in what the store has.
extension BrowserValues {
  /// Reads what another node has written. Calls that come during a read share the next one.
  func refresh() {
    let isFirst = contents.withLock { contents in
      defer { (contents.isStale, contents.isRefreshing) = (true, true) }
      return !contents.isRefreshing
    }
    guard isFirst else { return }
    Task.detached { [self] in
      while takeStaleness() { await load() }
    }
  }

  private func takeStaleness() -> Bool {
    contents.withLock { contents in
      (contents.isRefreshing, contents.isStale) = (contents.isStale, false)
      return contents.isRefreshing
    }
  }

  func load() async {
    let (number, version) = contents.withLock { contents in
      contents.reads.started += 1
      return (contents.reads.started, contents.copy.version)
    }
    _ = try? await archive.read(key, take: { [self] in take($0, number, since: version) })
  }

  private func take(_ stored: [String: SavedValue], _ number: Int, since version: Int) {
    var (isFirst, hasDropped, isOvertaken) = (false, false, false)
    let changed: [String] = contents.withLock { contents in
      guard number > contents.reads.taken else { return [] }
      contents.reads.taken = number
      isFirst = !contents.isLoaded
      contents.isLoaded = true
      if isFirst {
        hasDropped = contents.copy.dropEdits(of: stored)
      } else if !contents.copy.edits.isEmpty || contents.copy.version != version {
        contents.readsAfterWriting = !contents.copy.edits.isEmpty
        // A write of this node came between, so it is unknown which of the values are news.
        isOvertaken = !contents.readsAfterWriting
        if contents.copy.version != version { return [] }
      }
      return contents.copy.take(stored)
    }
    if hasDropped {
      archive.log.note(
        "A change to @AppStorage was dropped: it was made before the store could be read.",
        about: "conflict")
    }
    tell(of: changed)
    if isFirst, !stored.isEmpty { renew() }
    if isFirst { write() }
    if isOvertaken { refresh() }
  }

  /// It changes no value, so it needs no claim.
  private func renew() {
    archive.writer.submit(
      .init(
        key: key, owner: nil, values: [:], lifetime: Self.lifetime, since: archive.clock.now,
        completions: []))
  }
}
