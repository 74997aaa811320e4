/// When each user last signed out. A sign-in from before that no longer holds.
///
/// The session store has the truth, and other nodes are told at once. While the store is away,
/// what this node has heard counts.
final class SignOuts: Sendable {
  private struct Notice: Codable {
    let key: String
    let time: Int
  }

  private struct Mark {
    /// When the user signed out, in milliseconds since 1970, or 0.
    var time = 0
    /// When the store was last asked.
    var checked = 0
  }

  private static let notices = Topic<Notice>("weft.sign-outs")
  private static let valueName = "time"
  /// For how many milliseconds the store's answer is trusted, in case a notice is lost.
  private static let trust = 5_000
  private static let capacity = 20_000

  private let store: RecordStore?
  private let sharing: SharingHub?
  private let clock: EnvironmentClock
  private let recordLifetime: Duration
  private let marks = Locked<[String: Mark]>([:])

  init(
    store: RecordStore?, sharing: SharingHub?, clock: EnvironmentClock, sessionLifetime: Duration
  ) {
    self.store = store
    self.sharing = sharing
    self.clock = clock
    // A request that was under way may renew a cookie just after the sign-out.
    recordLifetime = sessionLifetime + .seconds(24 * 60 * 60)
    sharing?.listen(to: Self.notices) { [weak self] in self?.note($0.time, for: $0.key) }
  }

  private var now: Int { clock.now.sinceOrigin.wholeMilliseconds }

  func makeSignIn(of user: String) -> SignIn {
    SignIn(user: user, time: max(now, mark(for: Self.key(user)).time + 1))
  }

  /// Returns whether the user has not signed out since, and true when nobody is signed in.
  func holds(_ signIn: SignIn?) async -> Bool {
    guard let signIn else { return true }
    let key = Self.key(signIn.user)
    if !(0..<Self.trust).contains(now - mark(for: key).checked) { await refresh(key) }
    return signIn.time > mark(for: key).time
  }

  /// Returns whether this node has heard of a sign-out since, without asking the store.
  func isOver(_ signIn: SignIn) -> Bool {
    signIn.time <= mark(for: Self.key(signIn.user)).time
  }

  func signOut(_ user: String, notBefore earliest: Int) async throws(CookieSessionError) {
    let key = Self.key(user)
    let time = max(now, earliest, mark(for: key).time + 1)
    note(time, for: key)
    sharing?.publish(Notice(key: key, time: time), to: Self.notices)
    guard let record = store?.record(key, lifetime: recordLifetime, onConflict: .overwrite) else {
      return
    }
    record.write([Self.valueName: .integer(time)])
    do {
      try await record.waitUntilStored()
    } catch {
      throw CookieSessionError(description: "A sign-out was not stored. \(error)")
    }
  }

  /// Calls `end` on `scheduler` if `signIn` stops holding, perhaps more than once. Call this, and
  /// the function that it returns to cancel, on that scheduler.
  func watch(
    _ signIn: SignIn, on scheduler: any Scheduler, end: @escaping () -> Void
  ) -> () -> Void {
    let key = Self.key(signIn.user)
    let check = { [self] in if isOver(signIn) { end() } }
    // The user may have signed out while the page was loading.
    scheduler.scheduleConfined(check)
    let cancel = sharing?.follow(Topic<Int>(key, bufferSize: 1), on: scheduler) { [self] time in
      if let time {
        if signIn.time <= time { end() }
      } else {
        // Messages were lost, and a notice may be among them.
        SchedulerExecutor(scheduler).start {
          await self.refresh(key)
          check()
        }
      }
    }
    return cancel ?? {}
  }

  private static func key(_ user: String) -> String { RecordStore.key("sign-out", user) }

  private func mark(for key: String) -> Mark { marks.withLock { $0[key] } ?? Mark() }

  private func refresh(_ key: String) async {
    // The store reports its own failure, and is not asked again for a while.
    let stored = try? await store?.read(key)[Self.valueName]?.decoded(as: Int.self)
    if !Task.isCancelled { note(stored ?? 0, for: key, checked: now) }
  }

  private func note(_ time: Int, for key: String, checked: Int = 0) {
    let isNews = marks.withLock { marks in
      let old = marks[key] ?? Mark()
      if marks.count >= Self.capacity {
        // The latest sign-outs may not have reached the store yet.
        let latest = marks.sorted { $0.value.time > $1.value.time }.prefix(Self.capacity / 2)
        marks = Dictionary(uniqueKeysWithValues: latest.map { ($0.key, $0.value) })
      }
      marks[key] = Mark(time: max(old.time, time), checked: max(old.checked, checked))
      return time > old.time
    }
    if isNews { sharing?.post(time, to: Topic(key)) }
  }
}
