import WeftCrypto

/// Lets a node that is about to restore a tab ask the cluster's other nodes to end its session first.
///
/// A session that ends on request stores all that it has run, so the tab's other events carry over.
/// A node that does not answer in time is taken for dead, and the claim fences it out all the same.
final class Takeovers: Sendable {
  private enum Step: Codable {
    case asked, held, released
  }

  /// The key gives no access to the record.
  private struct Notice: Codable {
    let key: String
    let sender: String
    let step: Step
  }

  private struct Holder {
    let tab: ObjectIdentifier
    /// Nil once the session has ended.
    var end: (@Sendable () -> Void)?
    var isAsked = false
  }

  /// How long a session's handlers get to end.
  static let handlerTime = Duration.seconds(2)
  private static let answerTime = Duration.milliseconds(250)
  private static let releaseTime = handlerTime + .seconds(1)
  private static let notices = Topic<Notice>("weft.takeovers")

  private let sharing: SharingHub
  private let writer: StoreWriter
  private let id = SecureRandom.token()
  private let holders = Locked<[String: Holder]>([:])
  private let askers = Locked<[String: [String: AsyncStream<Step?>.Continuation]]>([:])

  init(sharing: SharingHub, writer: StoreWriter) {
    (self.sharing, self.writer) = (sharing, writer)
    sharing.listen(to: Self.notices) { [weak self] in self?.receive($0) }
  }

  /// Notes that `tab` writes the record `key`. Any thread may call `end`.
  func hold(_ key: String, by tab: ObjectIdentifier, end: @escaping @Sendable () -> Void) {
    _ = holders.withLock { $0.updateValue(Holder(tab: tab, end: end), forKey: key) }
  }

  /// Call it once the tab's last change is with the writer.
  func release(_ key: String, by tab: ObjectIdentifier) {
    _ = holders.withLock { $0[key]?.tab == tab ? $0[key]?.end.take() : nil }
    writer.afterWrites(to: key) { [self] in
      let holder = holders.withLock {
        $0[key]?.tab == tab && $0[key]?.end == nil ? $0.removeValue(forKey: key) : nil
      }
      if holder?.isAsked == true { announce(.released, for: key) }
    }
  }

  /// Returns once no other node holds the record, as far as they say in time.
  func ask(for key: String) async {
    // Nil marks the end of the time to answer. These are times of the network, so the clock is real.
    let (steps, continuation) = AsyncStream<Step?>.makeStream()
    let ticket = SecureRandom.token()
    askers.withLock { $0[key, default: [:]][ticket] = continuation }
    let timer = Task.detached {
      try await Task.sleep(for: Self.answerTime)
      continuation.yield(nil)
      try await Task.sleep(for: Self.releaseTime)
      continuation.finish()
    }
    defer { timer.cancel() }
    announce(.asked, for: key)
    var holderCount = 0
    for await step in steps {
      if let step { holderCount += step == .held ? 1 : -1 }
      if holderCount <= 0 { break }
    }
    askers.withLock { askers in
      askers[key]?[ticket] = nil
      if askers[key]?.isEmpty == true { askers[key] = nil }
    }
  }

  private func receive(_ notice: Notice) {
    guard notice.sender != id else { return }
    guard notice.step == .asked else {
      let waiting = askers.withLock { $0[notice.key, default: [:]] }
      for asker in waiting.values { asker.yield(notice.step) }
      return
    }
    let holder = holders.withLock { holders in
      // Announced under the lock, so that it cannot come after the release.
      if holders[notice.key] != nil { announce(.held, for: notice.key) }
      holders[notice.key]?.isAsked = true
      return holders[notice.key]
    }
    holder?.end?()
  }

  private func announce(_ step: Step, for key: String) {
    sharing.publish(Notice(key: key, sender: id, step: step), to: Self.notices)
  }
}
