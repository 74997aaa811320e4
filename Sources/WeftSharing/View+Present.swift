extension View {
  /// Counts this tab as present while the view is on a live page. A tab that loses its connection
  /// leaves after three seconds, and joins again when it is back.
  ///
  /// - Parameter key: Tabs with the same key are one member. Without one, each tab is its own.
  public func present<Metadata>(
    in presence: Presence<Metadata>, key: String? = nil, metadata: Metadata
  ) -> some View {
    EffectView(self) { writer in
      let attendance = writer.resource(Attendance<Metadata>.self)
      let claim = Attendance.Claim(
        room: presence.name, key: key, metadata: metadata,
        isConnected: writer.environment.isConnected)
      attendance.update(to: claim, in: &writer)
    }
  }
}

private final class Attendance<Metadata: Encodable & Equatable>: ViewResource {
  struct Claim: Equatable {
    let room: String
    let key: String?
    let metadata: Metadata
    let isConnected: Bool
  }

  private static var grace: Duration { .seconds(3) }

  private lazy var tab = SecureRandom.token()
  private var claim: Claim?
  private var owner: (any WorkOwner)?
  private var seat: (hub: SharingHub, place: PresenceTable.Place)?
  private var departure: Task<Void, Never>?

  func update(to claim: Claim, in writer: inout TreeWriter) {
    guard claim != self.claim, let hub = writer.environment.sharing else { return }
    self.claim = claim
    let site = writer.site
    site.afterRender { [self] in
      guard let claim = self.claim else { return }
      guard claim.isConnected else { return leaveSoon(on: site.scheduler) }
      do { try join(hub, as: claim) } catch { site.fail(error) }
      owner = site.tree.owner
      owner?.setCleanup(for: self) { [self] in leave() }
    }
  }

  func release() {
    claim = nil
    owner.take()?.setCleanup(for: self, to: nil)
    leave()
  }

  private func join(_ hub: SharingHub, as claim: Claim) throws {
    departure.take()?.cancel()
    let place = PresenceTable.Place(room: claim.room, key: claim.key ?? tab)
    if place != seat?.place { leave() }
    hub.setPresence(ofTab: tab, at: place, metadata: try Payload.encode(claim.metadata))
    seat = (hub, place)
  }

  /// Waits on the app's clock rather than the tab's, since a replay has no outage to wake it for.
  private func leaveSoon(on scheduler: any Scheduler) {
    guard departure == nil, let clock = seat?.hub.clock else { return }
    departure = SchedulerExecutor(scheduler).start { [self] in
      try? await clock.sleep(for: Self.grace)
      if !Task.isCancelled { leave() }
    }
  }

  private func leave() {
    departure.take()?.cancel()
    if let (hub, place) = seat.take() { hub.setPresence(ofTab: tab, at: place, metadata: nil) }
  }
}
