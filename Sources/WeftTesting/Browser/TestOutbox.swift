/// The events of one epoch that the server has not dealt with yet: held back, or on their way.
struct TestOutbox {
  struct Event {
    let name: String
    let values: [String]
    /// The element that listens. It is the body for an event of the page as a whole.
    var listener: HTMLNode
    /// The field that was edited, if this is an edit.
    var field: HTMLNode?
    /// Whether the event lasts for as long as a handler of its listener is suspended.
    var waits = false
    /// Whether the event is refused, instead of held, while the page is offline.
    var isGuarded = false
  }

  /// The time that the test has let pass.
  var now = Duration.zero
  /// The events that wait for the page to be live.
  var unsent: [Event] = []
  private(set) var lastNumber = 0
  /// The last edit that was sent of each field.
  private(set) var lastEdits = NodeMap<(number: Int, values: [String])>()
  /// The number of the last action on an element.
  private(set) var lastAction = 0
  private var delayed: [(event: Event, due: Duration)] = []
  private var sent: [(event: Event, number: Int)] = []
  /// When each listener's latest throttled event went out, or will.
  private var throttledAt = NodeMap<Duration>()

  var outstanding: [Event] { delayed.map(\.event) + unsent + sent.map(\.event) }

  /// The events that have never been sent, in the order that they would go.
  var held: [Event] { unsent + delayed.map(\.event) }

  /// How many actions were sent and are not known to have ended.
  var doubtfulCount: Int { sent.count { $0.event.field == nil } }

  /// How long it is until a paced event is due.
  var nextDelay: Duration? { delayed.map { $0.due - now }.min() }

  /// Takes an event in place of a delayed one of its kind. Returns those to send at once, in order.
  mutating func add(_ event: Event, pace: Pace?) -> [Event] {
    delayed.removeAll { other, _ in
      other.listener === event.listener && other.name == event.name && other.field === event.field
    }
    let due = dueTime(at: event.listener, pace: pace)
    delayed.append((event, due))
    return takeDue()
  }

  /// Once one delayed event is due, all go, so that they stay in order.
  mutating func takeDue() -> [Event] {
    guard delayed.contains(where: { $0.due <= now }) else { return [] }
    return exchange(&delayed, with: []).map(\.event)
  }

  /// Returns whether there were any.
  mutating func dropDelayedEdits(of field: HTMLNode) -> Bool {
    let count = delayed.count
    delayed.removeAll { $0.event.field === field }
    return delayed.count < count
  }

  func isUnanswered(_ number: Int) -> Bool { sent.contains { $0.number == number } }

  mutating func noteSent(_ event: Event) {
    lastNumber += 1
    sent.append((event, lastNumber))
    if let field = event.field {
      lastEdits[field] = (lastNumber, event.values)
    } else if event.listener.parent != nil {
      lastAction = lastNumber
    }
  }

  /// Forgets that the events after number `last` were sent, since they never ran. Returns them,
  /// followed by those that were waiting for the page to be live.
  mutating func takeUnrun(after last: Int) -> [Event] {
    let unrun = sent.filter { $0.number > last }.map(\.event)
    sent.removeAll { $0.number > last }
    lastNumber = last
    return unrun + exchange(&unsent, with: [])
  }

  /// Like ``takeUnrun(after:)``, for an epoch that has ended cleanly with event `last`.
  mutating func takeBack(after last: Int) -> [Event] {
    for (event, number) in sent where number > last {
      if let field = event.field { lastEdits[field] = nil } else { lastAction = 0 }
    }
    return takeUnrun(after: last)
  }

  /// An event is not over while an async handler is still at work on it.
  mutating func acknowledge(upTo last: Int, in dom: MemoryDOM) {
    sent.removeAll { event, number in
      let isAtWork = event.listener.isPending && dom.id(of: event.listener) != nil
      return number <= last && !(isAtWork && (event.waits || event.field != nil))
    }
    delayed.removeAll { dom.id(of: $0.event.listener) == nil }
  }

  private mutating func dueTime(at listener: HTMLNode, pace: Pace?) -> Duration {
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
