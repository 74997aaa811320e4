extension TabState {
  /// How long after a restore a view can mount and still find its state.
  private static let grace = Duration.seconds(10)
  /// How long after a restore a crash counts against the state, if tasks are running.
  private static let probation = Duration.milliseconds(250)

  /// Claims the tab's record and takes its values, before the page is loaded.
  ///
  /// - Returns: The record's header, or a blank one if nothing is restored.
  func restore(for hello: ClientMessage.Hello) async throws(HTTPError) -> TabHeader {
    permit = try await enterGate()
    guard let key, let claim = try? await archive.claim(key, lifetime: Self.lifetime) else {
      return TabHeader()
    }
    owner = claim.owner
    let found = try? claim.values[TabHeader.name]?.decoded(as: TabHeader.self)
    guard let saved = found, saved.user == header.user, !saved.isCondemned else {
      if found?.isCondemned == true {
        archive.log.note(
          "A tab's saved state was discarded, because restoring it keeps ending in a crash. "
            + "Look for a trap in the views that it restores.",
          about: "crash")
      }
      discard(claim.names)
      noteChange()
      return TabHeader()
    }

    discard(claim.names.filter { claim.values[$0] == nil })
    ledger.restorable = claim.values.filter { $0.key.hasPrefix(CellLedger.prefix) }
    storage.takeScene(from: claim.values)
    header.cleanEnds = saved.cleanEnd(for: hello).map { [$0] }
    if claim.values.count > 1 {
      // Alone, a second crash is this tab's own doing and not that of one restored beside it.
      if saved.strikes > 0 {
        permit?.release()
        permit = try await enterGate(isAlone: true)
      }
      (header.epoch, header.event, header.isBusy) = (saved.epoch, saved.event, saved.isBusy)
      (header.strikes, header.doubts) = (saved.strikes + 1, saved.doubts + 1)
      _ = try? await store()
    }
    return saved
  }

  /// Clears the record of blame as the restored page lives on.
  func watchRestore() {
    guard let permit = permit.take() else { return }
    guard header.strikes > 0 else { return permit.release() }
    saver.start { [self, clock = archive.clock] in
      if tree?.runningTasks ?? 0 > 0 { try? await clock.sleep(for: Self.probation) }
      header.strikes = 0
      if tree?.runningTasks == 0 { header.doubts = 0 }
      if !hasEnded { _ = try? await store() }
      permit.release()

      try? await clock.sleep(for: Self.grace)
      let leftovers = ledger.leftovers
      ledger.restorable = [:]
      guard header.doubts > 0 || !leftovers.isEmpty else { return }
      header.doubts = 0
      discard(leftovers)
      noteChange()
      guard let name = leftovers.min() else { return }
      let view = name.split(separator: "/").last?.split(separator: "]").last ?? ""
      archive.log.note(
        "Saved state has no view to go back to, and is dropped: \(view.suffix(100)). To keep "
          + "state through a deploy, keep the names of its view and those around it.",
        about: "leftovers")
    }
  }

  /// Starts from the scene of the document that this browser tab showed before.
  func inheritScene(of key: String) async {
    let isWanted: @Sendable (String) -> Bool = { !$0.hasPrefix(CellLedger.prefix) }
    guard let values = try? await archive.read(key, where: isWanted),
      let saved = try? values[TabHeader.name]?.decoded(as: TabHeader.self),
      // Signing in often is a trip to another site.
      saved.user == nil || saved.user == header.user
    else { return }
    storage.takeScene(from: values)
    if storage.resendScene() { noteChange() }
  }

  private func enterGate(isAlone: Bool = false) async throws(HTTPError) -> RestoreGate.Permit {
    guard let permit = await archive.gate.enter(isAlone: isAlone) else {
      throw HTTPError(.serviceUnavailable)
    }
    return permit
  }
}
