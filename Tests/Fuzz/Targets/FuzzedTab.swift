import WeftApp
import WeftCore
import WeftHTML
import WeftLive

/// A real session, with the page and the log that its frames make.
final class FuzzedTab: SessionLink {
  private final class Queue: Scheduler {
    let jobs = Locked<[@Sendable () -> Void]>([])
    var isCurrent: Bool { true }

    func schedule(_ work: @escaping @Sendable () -> Void) {
      jobs.withLock { $0.append(work) }
    }

    func drain() {
      while let job = jobs.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) { job() }
    }
  }

  let page = MemoryDOM()
  private(set) var log = PatchLog(url: "/order", start: 0)
  private(set) var violation: ProtocolViolation?
  private let queue = Queue()
  private var session: Session?
  private var lastFrame = 0
  private var finding: (any Error)?

  init() throws {
    var environment = EnvironmentValues()
    environment.jsonDepthLimit = 8
    let context = SessionContext(scheduler: queue, environment: environment) {
      [weak self] error in
      // Other errors are those of values that do not decode, which a page reports and survives.
      if error is Finding || error is Diagnostic { self?.finding = error }
    }
    session = try Session(OrderPage(), url: log.url, context: context)
    let hello = ClientMessage.Hello(
      token: "", target: log.url, isAdopted: false, digest: "", script: "client.js", tab: "tab")
    session?.connect(self, hello: hello, origin: .mountedAfresh)
    queue.drain()
  }

  /// The id of the node that has this `id` attribute.
  func node(_ name: String) throws -> Int {
    let element = page.body.descendants.first { $0.attribute("id") == name }
    guard let id = element.flatMap(page.id) else { throw Finding(description: "\(name) is gone") }
    return id
  }

  /// Sends a message. One that starts with a digit gets an event's brackets and numbers around it,
  /// since few mutations would get those right.
  func receive(_ line: ArraySlice<UInt8>) throws {
    guard let session else { return }
    var message = Array(line)
    if let first = line.first, (0x30...0x39).contains(first) {
      message = Array("[\(session.position.event + 1),\(lastFrame),".utf8) + message + [0x5D]
    }
    if case .event(let event) = try? ClientMessage(parsing: message) {
      guard case .event(let again) = try ClientMessage(parsing: event.bytes),
        again.bytes == event.bytes
      else { throw Finding(description: "An event does not survive its encoding") }
      log.append(.init(milliseconds: log.entries.count, kind: .event(event, path: "Order@click")))
    }
    session.receive(message)
    queue.drain()
  }

  /// Checks the patched page against a fresh one, and ends the session.
  func finish() throws {
    guard let session else { return }
    defer {
      session.close()
      queue.drain()
    }
    try receive(Array("[\(lastFrame)]".utf8)[...])
    if let finding { throw finding }
    guard !session.isClosed else { return }
    let fresh = HTMLRenderer.snapshot(of: session.tree, isLive: true)
    try require(page.body.outline() == fresh.outline(), "the patched page equals a fresh one")
  }

  func send(frame bytes: [UInt8]) {
    do {
      let frame = try Frame(parsing: bytes)
      try page.apply(frame)
      lastFrame = frame.number
      log.append(.init(milliseconds: log.entries.count, kind: .frame(frame)))
    } catch {
      finding = error
    }
  }

  func refuse(_ violation: ProtocolViolation) {
    self.violation = violation
  }
}
