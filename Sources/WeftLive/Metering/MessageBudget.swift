/// One session's share of its loop: how many messages it may send, and how long a turn it gets.
struct MessageBudget {
  /// How many seconds' worth of messages may come at once, as they do after an outage.
  private static let burstSeconds = 10.0
  /// A large message counts once for each this many bytes.
  private static let bytesPerMessage = 16 << 10
  private static let turnLength = Duration.milliseconds(2)

  private var credit = 0
  private var lastRefill: ContinuousClock.Instant?
  private var turn = Duration.zero

  /// Returns whether a message may be taken. Credit is not renewed while earlier messages still wait, which
  /// bounds their queue.
  mutating func takeCredit(forByteCount byteCount: Int, hasBacklog: Bool, meter: SessionMeter)
    -> Bool
  {
    if credit <= 0, !hasBacklog {
      let now = meter.now()
      let seconds = lastRefill.map { $0.duration(to: now) / .seconds(1) } ?? Self.burstSeconds
      let earned = Double(meter.eventsPerSecond) * min(seconds, Self.burstSeconds)
      if earned >= 1 {
        credit = credit + Int(min(earned, 1e15))
        lastRefill = now
      }
    }
    guard credit > 0 else { return false }
    credit -= 1 + byteCount / Self.bytesPerMessage
    return true
  }

  mutating func spend(_ time: Duration) {
    turn += time
  }

  /// Returns whether the loop's other work should go first. If so, the next turn starts afresh.
  mutating func takeEndOfTurn() -> Bool {
    guard turn >= Self.turnLength else { return false }
    turn = .zero
    return true
  }
}
