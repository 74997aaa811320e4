/// The events that the server has not dealt with yet: held back, or on their way.
struct TestOutbox {
  struct Event {
    let name: String
    let values: [String]
    var listener: Int
    /// The field that was edited, if this is an edit.
    var field: HTMLNode?
  }

  /// The time that the test has let pass.
  var now = Duration.zero
  /// Those that wait for the page to be live.
  var unsent: [Event] = []
  private var delayed: [(event: Event, due: Duration)] = []
  private var sent: [(event: Event, number: Int)] = []
  /// When each listener's latest throttled event went out, or will.
  private var throttledAt: [Int: Duration] = [:]

  var outstanding: [Event] { delayed.map(\.event) + unsent + sent.map(\.event) }

  /// How many actions were sent and are not known to have ended.
  var doubtfulCount: Int { sent.count { $0.event.field == nil } }

  /// How long it is until a paced event is due.
  var nextDelay: Duration? { delayed.map { $0.due - now }.min() }

  /// Takes an event in place of a held one of its kind. Returns those to send at once, in order.
  mutating func add(_ event: Event, pace: Pace?) -> [Event] {
    delayed.removeAll { other, _ in
      other.listener == event.listener && other.name == event.name && other.field === event.field
    }
    let due = dueTime(at: event.listener, pace: pace)
    delayed.append((event, due))
    return takeDue()
  }

  /// Once one held event is due, all go, so that they stay in order.
  mutating func takeDue() -> [Event] {
    guard delayed.contains(where: { $0.due <= now }) else { return [] }
    defer { delayed = [] }
    return delayed.map(\.event)
  }

  /// Puts the paced events behind those that wait for the page to be live.
  mutating func holdDelayed() {
    unsent += delayed.map(\.event)
    delayed = []
  }

  func isUnanswered(_ number: Int) -> Bool { sent.contains { $0.number == number } }

  mutating func noteSent(_ event: Event, number: Int) {
    sent.append((event, number))
  }

  /// Removes the events after number `last`, which never arrived.
  mutating func takeSent(after last: Int) -> [Event] {
    defer { sent.removeAll { $0.number > last } }
    return sent.filter { $0.number > last }.map(\.event)
  }

  /// An event is not over while an async handler is still at work on it.
  mutating func acknowledge(upTo last: Int, in dom: MemoryDOM) {
    sent.removeAll { $0.number <= last && dom.nodes[$0.event.listener]?.isPending != true }
    delayed.removeAll { dom.nodes[$0.event.listener] == nil }
  }

  private mutating func dueTime(at listener: Int, pace: Pace?) -> Duration {
    switch pace {
    case nil:
      return now
    case .debounce(let interval):
      return now + interval
    case .throttle(let interval):
      let due = throttledAt[listener].map { $0 > now ? $0 : max(now, $0 + interval) } ?? now
      throttledAt[listener] = due
      return due
    }
  }
}
