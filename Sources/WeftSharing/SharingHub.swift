/// One node's topics and presence. It serves its own tabs directly, and tells other nodes as well
/// if the app has a ``ClusterLink``.
package final class SharingHub: Sendable {
  private struct Setup {
    var report: (@Sendable (any Error) -> Void)?
    var caretaker: Caretaker?
    var clock: EnvironmentClock?
    var node: ClusterNode?
    var heartbeats: Task<Void, any Error>?
    var wasCutOff = false
  }

  /// Gets a message on this node each time that its link is back after an outage.
  package static let rejoining = Topic<Bool>("weft.rejoining")

  let topics = Broadcaster<Parcel>()
  let presence = PresenceTable()
  private let listeners = Locked<[String: [@Sendable (Parcel) -> Void]]>([:])
  private let setup = Locked(Setup())

  var clock: EnvironmentClock? { setup.withLock { $0.clock } }
  private var caretaker: Caretaker? { setup.withLock { $0.caretaker } }
  private var node: ClusterNode? { setup.withLock { $0.node } }
  private var now: EnvironmentClock.Instant { clock?.now ?? .init(sinceOrigin: .zero) }

  package init() {}

  deinit {
    setup.withLock { $0.heartbeats }?.cancel()
  }

  /// Joins the app's cluster, if it has one. A later call only replaces `report`.
  package func start(
    on link: (any ClusterLink)?, secrets: [String], clock: EnvironmentClock,
    caretaker: Caretaker? = nil,
    report: @escaping @Sendable (any Error) -> Void
  ) {
    let isFirst = setup.withLock { setup in
      setup.report = report
      guard setup.clock == nil else { return false }
      setup = Setup(
        report: report, caretaker: caretaker, clock: clock,
        node: link.map { ClusterNode(link: $0, secrets: secrets) })
      return true
    }
    guard isFirst, let link else { return }
    for topic in listeners.withLock({ $0 }).keys { node?.addSubscriber(of: topic) }
    link.start { [weak self] event in self?.handle(event) }
    let heartbeats = Task.detached { [weak self] () async throws -> Void in
      while true {
        try await clock.sleep(for: ClusterNode.heartbeatInterval)
        self?.beat()
      }
    }
    setup.withLock { $0.heartbeats = heartbeats }
  }

  /// Tells the other nodes that nobody is here any more.
  package func stop() {
    setup.withLock { $0.heartbeats }?.cancel()
    node?.add(.roster(all: []))
    flush()
  }

  /// Shows that this node is alive, and forgets the members of those that are not.
  package func beat() {
    node?.removeSilentPeers(at: now) { presence.replaceAll(from: $0, with: []) }
    node?.leaveUnusedTopics()
    node?.add(.heartbeat)
    flush()
  }

  package func publish<Message>(_ message: Message, to topic: Topic<Message>) {
    let parcel = Parcel(message)
    if let node {
      do { node.add(.message(topic: topic.name, json: try parcel.json())) } catch {
        report("a message to other nodes on the topic \(topic.name)", error)
      }
    }
    deliver(parcel, to: topic.name)
    node?.flush()
  }

  package func listen<Message>(
    to topic: Topic<Message>, _ action: @escaping @Sendable (Message) -> Void
  ) {
    let listener: @Sendable (Parcel) -> Void = { [weak self] parcel in
      if let message = self?.open(parcel, from: topic) { action(message) }
    }
    listeners.withLock { $0[topic.name, default: []].append(listener) }
    node?.addSubscriber(of: topic.name)
  }

  /// Whether the node with this ``NodeName`` has been heard from lately.
  package func hasPeer(named name: String) -> Bool {
    node?.hasPeer(named: name) == true
  }

  /// Calls `receive` on `scheduler` with each message, and with nil after a loss. Call this, and the
  /// function that it returns to cancel, on that scheduler.
  func follow<Message>(
    _ topic: Topic<Message>, on scheduler: any Scheduler, receive: @escaping (Message?) -> Void
  ) -> () -> Void {
    guard let node else { return followLocally(topic, on: scheduler, receive: receive) }
    // This goes with the subscriber, even if a trap keeps that from cancelling.
    let interest = Interest(in: topic.name, of: node)
    return followLocally(topic, on: scheduler) { message in
      withExtendedLifetime(interest) { receive(message) }
    }
  }

  /// The same for a topic that is only ever posted to on this node.
  package func followLocally<Message>(
    _ topic: Topic<Message>, on scheduler: any Scheduler, receive: @escaping (Message?) -> Void
  ) -> () -> Void {
    topics.subscribe(to: topic.name, on: scheduler, limit: topic.bufferSize) { [self] parcel in
      guard let parcel else { return receive(nil) }
      if let message = open(parcel, from: topic) { receive(message) }
    }
  }

  /// Sends a message to the subscribers on this node alone.
  package func post<Message>(_ message: Message, to topic: Topic<Message>) {
    topics.post(Parcel(message), to: topic.name)
  }

  private func open<Message>(_ parcel: Parcel, from topic: Topic<Message>) -> Message? {
    parcel.value(as: Message.self) { report("a message on the topic \(topic.name)", $0) }
  }

  /// Makes a tab present, or with no metadata, takes it away.
  func setPresence(ofTab tab: String, at place: PresenceTable.Place, metadata: String?) {
    let node = node
    let time = now.sinceOrigin.wholeMilliseconds
    let entry = metadata.map { PresenceTable.Entry(milliseconds: time, metadata: $0) }
    presence.set(entry, ofTab: tab, at: place) { node?.add(.presence(one: $0)) }
    flush()
  }

  package func members<Metadata>(of place: Presence<Metadata>) -> [Presence<Metadata>.Member] {
    presence.members(of: place) { report("a member of \(place.name)", $0) }
  }

  private func deliver(_ parcel: Parcel, to topic: String) {
    if topics.post(parcel, to: topic) {
      caretaker?.log.warning(
        "Messages were dropped, since a topic's buffer was full. Raise its `bufferSize`, or fetch "
          + "what they told in `onLoss`.", ["topic": topic])
    }
    for listener in listeners.withLock({ $0[topic] ?? [] }) {
      caretaker?.contain(Activity("A subscriber of \(topic)")) { listener(parcel) }
        ?? listener(parcel)
    }
  }

  private func handle(_ event: ClusterEvent) {
    guard let node else { return }
    switch event {
    case .connected:
      if setup.withLock({ exchange(&$0.wasCutOff, with: false) }) {
        node.noteOutage()
        topics.interrupt()
        deliver(Parcel(true), to: Self.rejoining.name)
      }
      presence.announceAll { node.add(.roster(all: $0)) }
      node.add(.rollCall(node: nil))
    case .disconnected:
      setup.withLock { $0.wasCutOff = true }
    case .message(let bytes):
      do {
        if let arrival = try node.receive(bytes, at: now) { try handle(arrival, at: node) }
      } catch is ClusterNode.ForeignMessage {
        caretaker?.log.warning(
          "Another node's messages cannot be opened. Give every node the same WEFT_SECRET.")
      } catch {
        report("what another node sent", error)
      }
    }
    flush()
  }

  private func handle(_ arrival: ClusterNode.Arrival, at node: ClusterNode) throws {
    if arrival.followsGap { topics.interrupt() }
    if arrival.needsRoster { node.add(.rollCall(node: arrival.node)) }
    switch try arrival.body.get() {
    case .message(let topic, let json): deliver(Parcel(json: json), to: topic)
    case .presence(let one): presence.apply(one, from: arrival.node)
    case .roster(let all): presence.replaceAll(from: arrival.node, with: all)
    case .rollCall(let asked) where asked == nil || asked == node.id:
      presence.announceAll { node.add(.roster(all: $0)) }
    case .rollCall, .heartbeat: break
    }
  }

  private func flush() {
    presence.flushNews { deliver($0, to: $1) }
    node?.flush()
  }

  private func report(_ what: String, _ cause: any Error) {
    setup.withLock { $0.report }?(SharingError(skipping: what, because: cause))
  }
}

/// Has a node get a topic from the others, for as long as this object lives.
private final class Interest {
  private let topic: String
  private let node: ClusterNode

  init(in topic: String, of node: ClusterNode) {
    self.topic = topic
    self.node = node
    node.addSubscriber(of: topic)
  }

  deinit { node.removeSubscriber(of: topic) }
}

extension EnvironmentValues {
  /// The app's hub, which is nil outside an app.
  package var sharing: SharingHub? {
    get { self[ofType: SharingHub.self] }
    set { self[ofType: SharingHub.self] = newValue }
  }
}

/// A shared value that could not be passed on. The rest carry on.
struct SharingError: Error, CustomStringConvertible {
  let description: String

  init(skipping what: String, because cause: any Error) {
    description =
      "Skipped \(what), as it does not encode or decode. Nodes of different versions need "
      + "types that read each other's values. \(cause)"
  }
}
