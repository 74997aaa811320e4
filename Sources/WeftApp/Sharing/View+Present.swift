import WeftCore
import WeftCrypto
import WeftLive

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
      attendance.update(to: .init(room: presence.name, key: key, metadata: metadata), in: writer)
    }
  }
}

private final class Attendance<Metadata: Encodable & Equatable>: ViewResource {
  struct Claim: Equatable {
    let room: String
    let key: String?
    let metadata: Metadata
  }

  private lazy var tab = SecureRandom.token()
  private var claim: Claim?
  private var seat: (hub: SharingHub, place: PresenceTable.Place)?

  func update(to claim: Claim, in writer: TreeWriter) {
    guard claim != self.claim, let hub = writer.environment.sharing else { return }
    self.claim = claim
    let site = writer.site
    site.afterRender { [self] in
      do { try join(hub) } catch { site.fail(error) }
    }
  }

  func release() {
    claim = nil
    leave()
  }

  private func join(_ hub: SharingHub) throws {
    guard let claim else { return }
    let place = PresenceTable.Place(room: claim.room, key: claim.key ?? tab)
    if place != seat?.place { leave() }
    hub.seat(tab, at: place, metadata: try Payload.encode(claim.metadata))
    seat = (hub, place)
  }

  private func leave() {
    if let (hub, place) = seat.take() { hub.seat(tab, at: place, metadata: nil) }
  }
}
