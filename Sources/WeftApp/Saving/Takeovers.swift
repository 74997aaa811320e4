/// Lets a node that is about to restore a tab ask the cluster's other nodes to end its session first.
///
/// A session that ends on request stores all that it has run, so the tab's other events carry over.
/// A node that does not answer in time is taken for dead, and the claim fences it out all the same.
final class Takeovers: Sendable {
  private enum Step: Codable {
    case asked, held, released
  }

  /// Other nodes hear this. Its key gives no access to the record.
  private struct Notice: Codable {
    let key: String
    let sender: String
    let step: Step
  }

  private struct Holder {
    let tab: ObjectIdentifier
    let end: @Sendable () -> Void
    var isAsked = false
  }

  /// How long a session's handlers get to end.
  static let handlerTime = Duration.seconds(2)
  private static let answerTime = Duration.milliseconds(250)
  private static let releaseTime = handlerTime + .seconds(1)
  private static let notices = Topic<Notice>("weft.takeovers")

  private let sharing: SharingHub
  private let id = SecureRandom.token()
  private let holders = Locked<[String: Holder]>([:])
  private let askers = Locked<[String: [String: AsyncStream<Step>.Continuation]]>([:])

  init(sharing: SharingHub) {
    self.sharing = sharing
    sharing.listen(to: Self.notices) { [weak self] in self?.receive($0) }
  }

  /// Notes that `tab` writes the record `key`. Any thread may call `end`.
  func hold(_ key: String, by tab: ObjectIdentifier, end: @escaping @Sendable () -> Void) {
    _ = holders.withLock { $0.updateValue(Holder(tab: tab, end: end), forKey: key) }
  }

  /// Notes that `tab` has ended, and that its last change is stored.
  func release(_ key: String, by tab: ObjectIdentifier) {
    let holder = holders.withLock { $0[key]?.tab == tab ? $0.removeValue(forKey: key) : nil }
    if holder?.isAsked == true { announce(.released, for: key) }
  }

  /// Returns once no other node holds the record, as far as they say in time.
  func ask(for key: String) async {
    let (steps, continuation) = AsyncStream<Step>.makeStream()
    let ticket = SecureRandom.token()
    askers.withLock { $0[key, default: [:]][ticket] = continuation }
    announce(.asked, for: key)

    // These are times of the network, so the clock is the real one.
    let clock = EnvironmentClock.system
    if await clock.withLimit(Self.answerTime, { await steps.first { _ in true } }) == .held {
      var holderCount = 1
      _ = await clock.withLimit(Self.releaseTime) {
        await steps.first { step in
          holderCount += step == .held ? 1 : -1
          return holderCount == 0
        }
      }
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
      // This is announced under the lock, so that it cannot come after the release.
      if holders[notice.key] != nil { announce(.held, for: notice.key) }
      holders[notice.key]?.isAsked = true
      return holders[notice.key]
    }
    holder?.end()
  }

  private func announce(_ step: Step, for key: String) {
    sharing.publish(Notice(key: key, sender: id, step: step), to: Self.notices)
  }
}
