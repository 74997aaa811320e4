/// The events that the server has not dealt with yet: held back by their pace, or on their way.
struct TestOutbox {
  struct Event {
    let name: String
    let values: [String]
    let listener: Int
    /// The field that was edited, if this is an edit.
    let field: HTMLNode?
  }

  /// The time that the test has let pass.
  var now = Duration.zero
  private var delayed: [(event: Event, due: Duration)] = []
  private var sent: [(event: Event, number: Int)] = []
  /// When each listener's latest throttled event went out, or will.
  private var throttledAt: [Int: Duration] = [:]

  var outstanding: [Event] { delayed.map(\.event) + sent.map(\.event) }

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

  mutating func noteSent(_ event: Event, number: Int) {
    sent.append((event, number))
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
