/// Which sign-ins hold. One from before its user last signed out does not.
///
/// The session store has the truth, and other nodes are told at once. A user's record also says since
/// when it has been kept, and vouches only for sign-ins from then on. So a store that loses a record
/// ends sign-ins, and never undoes a sign-out. While the store is away, what this node has heard counts.
final class SignOuts: Sendable {
  private struct Notice: Codable {
    let key: String
    let time: Int
  }

  /// What ends the pages of some of one user's sign-ins.
  private enum Ending: Codable {
    case signOut(time: Int)
    /// Another user has signed in, in the browser that had the sign-in with this id.
    case replacement(id: String)
  }

  private struct Replacement: Codable {
    let key: String
    let id: String
  }

  private struct Mark {
    /// When the user signed out, in milliseconds since 1970, or 0.
    var time = 0
    /// The time of the earliest sign-in that is vouched for, if any is.
    var since: Int?
    /// When the store was last asked, or nil if it has never answered.
    var checked: Int?
  }

  private static let notices = Topic<Notice>("weft.sign-outs")
  private static let replacements = Topic<Replacement>("weft.replaced-sign-ins")
  private static let timeName = "time"
  private static let sinceName = "since"
  /// For how many milliseconds the store's answer is trusted, in case a notice is lost.
  private static let trust = 5_000
  private static let capacity = 20_000

  private let store: RecordStore?
  private let sharing: SharingHub?
  private let clock: EnvironmentClock
  private let recordLifetime: Duration
  private let marks = Locked<[String: Mark]>([:])
  /// When the store last noted that it was damaged, which ends every sign-in from before.
  private let lastLoss = Locked(0)

  init(
    store: RecordStore?, sharing: SharingHub?, clock: EnvironmentClock, sessionLifetime: Duration
  ) {
    self.store = store
    self.sharing = sharing
    self.clock = clock
    // A request that was under way may renew a cookie just after the sign-out.
    recordLifetime = sessionLifetime + .seconds(24 * 60 * 60)
    sharing?.listen(to: Self.notices) { [weak self] in self?.note(Mark(time: $0.time), for: $0.key)
    }
    sharing?.listen(to: Self.replacements) { [weak sharing] in
      sharing?.post(Ending.replacement(id: $0.id), to: Topic($0.key))
    }
  }

  private var now: Int { clock.now.sinceOrigin.wholeMilliseconds }

  func makeSignIn(of user: String) -> SignIn {
    let time = max(now, mark(for: Self.key(user)).time + 1, lastLoss.withLock { $0 } + 1)
    return SignIn(user: user, time: time)
  }

  /// Has the store vouch for a sign-in whose cookie is about to be set, for as long as that lasts.
  func record(_ signIn: SignIn) async {
    let key = Self.key(signIn.user)
    await refresh(key)
    await vouch(for: signIn)?.finishWriting(within: .seconds(2))
  }

  /// Starts what ``record(_:)`` does, without reading the store or waiting for it.
  @discardableResult
  func vouch(for signIn: SignIn) -> Record? {
    guard !isOver(signIn) else { return nil }
    let key = Self.key(signIn.user)
    note(Mark(since: signIn.time, checked: now), for: key)
    return write(key)
  }

  /// Writes what this node knows of a user again, if the store has lost it.
  func confirm(_ signIn: SignIn) async {
    await refresh(Self.key(signIn.user))
  }

  /// Returns whether the sign-in still holds, and true when nobody is signed in.
  ///
  /// - Throws: A 503 if the store cannot be read, and this node knows nothing of the user.
  func holds(_ signIn: SignIn?) async throws(HTTPError) -> Bool {
    guard let signIn, store != nil else { return signIn.map(isOver) != true }
    let key = Self.key(signIn.user)
    func isVouchedFor() -> Bool {
      signIn.isRecorded != true || mark(for: key).since ?? .max <= signIn.time
    }
    let isRecent = mark(for: key).checked.map { (0..<Self.trust).contains(now - $0) } == true
    // Another node may have signed the user in a moment ago.
    let isAnswered = isRecent && (isVouchedFor() || isOver(signIn)) ? true : await refresh(key)
    if isOver(signIn) { return false }
    guard isAnswered || mark(for: key).checked != nil && isVouchedFor() else {
      throw HTTPError(.serviceUnavailable, "Your sign-in cannot be checked. Please try again.")
    }
    return isVouchedFor()
  }

  /// Returns whether this node has heard of a sign-out since, without asking the store.
  func isOver(_ signIn: SignIn) -> Bool {
    signIn.time <= max(mark(for: Self.key(signIn.user)).time, lastLoss.withLock { $0 })
  }

  func signOut(_ user: String, notBefore earliest: Int) async throws(CookieSessionError) {
    let key = Self.key(user)
    let time = max(now, earliest, mark(for: key).time + 1)
    note(Mark(time: time), for: key)
    sharing?.publish(Notice(key: key, time: time), to: Self.notices)
    do {
      try await write(key)?.waitUntilStored()
    } catch {
      throw CookieSessionError(description: "A sign-out was not stored. \(error)")
    }
  }

  /// Ends the pages of a sign-in whose browser is being given another.
  func noteReplacement(of signIn: SignIn) {
    sharing?.publish(Replacement(key: Self.key(signIn.user), id: signIn.id), to: Self.replacements)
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
    let cancel = sharing?.followLocally(Topic<Ending>(key, bufferSize: 16), on: scheduler) {
      [self] news in
      switch news {
      case .signOut(let time): if signIn.time <= time { end() }
      case .replacement(let id): if signIn.id == id { end() }
      case nil:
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

  /// Stores a user's mark. A sign-out takes away `since`, so that losing either value is safe.
  @discardableResult
  private func write(_ key: String, isLost: Bool = false) -> Record? {
    let mark = mark(for: key)
    let record = store?.record(key, lifetime: recordLifetime, onConflict: .overwrite)
    var values = [Self.sinceName: mark.since.map(SavedValue.integer)]
    // A sign-in leaves the time alone, since another node may have just stored a later one.
    if mark.time > 0, mark.since == nil || isLost { values[Self.timeName] = .integer(mark.time) }
    record?.write(values)
    return record
  }

  /// Returns whether the store has answered. It reports its own failure.
  @discardableResult
  private func refresh(_ key: String) async -> Bool {
    guard let store else { return true }
    do {
      async let loss = store.read(LossRecord.key)[LossRecord.name]?.decoded(as: Int.self)
      let values = try await store.read(key).mapValues { try $0.decoded(as: Int.self) }
      if let loss = try await loss { lastLoss.withLock { $0 = max($0, loss) } }
      let stored = Mark(
        time: values[Self.timeName] ?? 0, since: values[Self.sinceName], checked: now)
      note(stored, for: key)
      let known = mark(for: key)
      if values.isEmpty, known.since != nil || known.time > 0 { write(key, isLost: true) }
      return true
    } catch {
      // A store that is away is not asked again for a while about a user that this node knows.
      if !Task.isCancelled, mark(for: key).checked != nil { note(Mark(checked: now), for: key) }
      return false
    }
  }

  private func note(_ news: Mark, for key: String) {
    let isSignOut = marks.withLock { marks in
      let old = marks[key] ?? Mark()
      if marks.count >= Self.capacity {
        // The latest sign-outs may not have reached the store yet.
        let latest = marks.sorted { $0.value.time > $1.value.time }.prefix(Self.capacity / 2)
        marks = Dictionary(uniqueKeysWithValues: latest.map { ($0.key, $0.value) })
      }
      let time = max(old.time, news.time)
      marks[key] = Mark(
        time: time, since: [old.since, news.since].compactMap { $0 }.filter { $0 > time }.min(),
        checked: news.checked ?? old.checked)
      return news.time > old.time
    }
    if isSignOut { sharing?.post(Ending.signOut(time: news.time), to: Topic(key)) }
  }
}
