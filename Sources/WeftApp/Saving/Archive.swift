/// Where an app saves its tabs and its browsers' values. All of its event loops share it.
final class Archive: Sendable {
  /// Tells other nodes that a browser's record has changed. Its key gives no access to the record.
  private struct Notice: Codable {
    let key: String
    let sender: String
  }

  /// A browser's values are kept for as long as browsers keep a cookie.
  static let browserLifetime = Duration.seconds(400 * 24 * 60 * 60)
  private static let notices = Topic<Notice>("weft.app-storage")

  let store: RecordStore
  /// A number that is the same in all processes that run the same code.
  let build: Int
  /// The most bytes that one tab's record and one browser's may have.
  let sizeLimits: (tab: Int, browser: Int)
  let restores: RestoreQueue
  /// How this node asks others for a tab, or nil outside a cluster.
  let takeovers: Takeovers?
  /// Whether the store is a lasting one, and does not just stand in for one that cannot be used.
  let outlastsProcess: Bool
  /// Whether authors hear of state that cannot be saved as soon as it changes, and not only when a
  /// restore has to do without it.
  let warnsEarly: Bool

  /// Returns nil for an app with no store.
  init?(
    for environment: AppEnvironment, clock: EnvironmentClock, build: Int,
    sizeLimits: (tab: Int, browser: Int),
    report: @escaping @Sendable (SavingProblem) -> Void
  ) {
    guard let sessionStore = environment.sessionStore else { return nil }
    let cluster = environment.cluster == nil ? nil : environment.sharing
    let node = SecureRandom.token()
    store = RecordStore(
      sessionStore, clock: clock,
      didChange: { [weak cluster] in
        cluster?.publish(Notice(key: $0, sender: node), to: Self.notices)
      },
      report: report)
    self.build = build
    self.sizeLimits = sizeLimits
    restores = RestoreQueue(clock: clock)
    takeovers = cluster.map(Takeovers.init)
    outlastsProcess = !environment.hasStandInStore
    warnsEarly = environment.isInDevelopment
    // The store may be another server by now, which lacks the last writes.
    cluster?.listen(to: SharingHub.rejoining) { [weak store] _ in store?.confirmAll() }
    cluster?.listen(to: Self.notices) { [weak store] notice in
      guard notice.sender != node, let record = store?.records(notice.key).last else { return }
      store?.start(record.refresh)
    }
  }

  /// Whether a crash at this moment would lose more than the last moments' changes.
  var isFailing: Bool { store.isFailing || !outlastsProcess }

  /// Returns the record of a browser's ``AppStorage``, which its tabs on this node share.
  func record(ofBrowser id: String, isNew: Bool) async -> Record {
    let record = store.record(
      RecordStore.key("browser", id), lifetime: Self.browserLifetime, onConflict: .merge,
      isNew: isNew)
    // It is read every time, since the notice of another node's write may have been lost.
    if !isNew { await record.refresh() }
    return record
  }
}
