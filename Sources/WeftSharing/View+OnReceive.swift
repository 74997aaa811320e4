extension View {
  /// Runs `action` with each message that is published while this view is on a live page.
  ///
  /// - Parameter onLoss: Runs when messages may have been missed, because the topic's buffer
  ///   overflowed, the link between nodes was down or the server has restarted.
  public func onReceive<Message>(
    _ topic: Topic<Message>, perform action: @escaping (Message) throws -> Void,
    onLoss: (() throws -> Void)? = nil
  ) -> some View {
    subscribing(to: topic, perform: action) { _ in try onLoss?() }
  }

  /// Runs `action` with each message, and starts `onLoss` when some may have been missed, to fetch
  /// what they told. Later messages do not wait for it.
  public func onReceive<Message>(
    _ topic: Topic<Message>, perform action: @escaping (Message) throws -> Void,
    onLoss: @escaping () async throws -> Void
  ) -> some View {
    subscribing(to: topic, perform: action) { $0.start(onLoss) }
  }

  /// Starts `action` with each message, one after the other. If more than 1,000 are waiting for it,
  /// they are dropped and `onLoss` runs.
  public func onReceive<Message>(
    _ topic: Topic<Message>, perform action: @escaping (Message) async throws -> Void,
    onLoss: (() async throws -> Void)? = nil
  ) -> some View {
    WriterReader { writer in
      let queue = writer.resource(MessageQueue<Message>.self)
      queue.handler = (writer.site, action, onLoss)
      return subscribing(to: topic, perform: queue.add) { _ in queue.noteLoss() }
    }
  }

  private func subscribing<Message>(
    to topic: Topic<Message>, perform action: @escaping (Message) throws -> Void,
    onLoss: @escaping (ViewSite) throws -> Void
  ) -> some View {
    EffectView(self) { writer in
      let subscription = writer.resource(TopicSubscription<Message>.self)
      subscription.follow(topic, in: &writer)
      subscription.messages?.action = action
      subscription.losses?.action = { [site = writer.site] _ in try onLoss(site) }
    }
  }

  /// Runs `action` with each element of `sequence` while this view is on a live page.
  ///
  /// The sequence is made once, when the view appears, and is cancelled when the view goes. To
  /// switch to another, change the view's ``View/key(_:)``.
  public func onReceive<Elements: AsyncSequence>(
    _ sequence: @autoclosure @escaping () -> Elements,
    perform action: @escaping (Elements.Element) throws -> Void
  ) -> some View {
    reading(sequence, perform: action) {}
  }

  /// Starts `action` with each element of `sequence`, which is asked for the next once that has ended.
  public func onReceive<Elements: AsyncSequence>(
    _ sequence: @autoclosure @escaping () -> Elements,
    perform action: @escaping (Elements.Element) async throws -> Void
  ) -> some View {
    WriterReader { writer in
      let queue = writer.resource(MessageQueue<Elements.Element>.self)
      queue.handler = (writer.site, action, nil)
      return reading(sequence, perform: queue.add) { await queue.worker?.value }
    }
  }

  private func reading<Elements: AsyncSequence>(
    _ sequence: @escaping () -> Elements,
    perform action: @escaping (Elements.Element) throws -> Void,
    thenWait wait: @escaping () async -> Void
  ) -> some View {
    EffectView(self) { writer in
      let feed = writer.resource(SequenceFeed<Elements.Element>.self)
      let receiver =
        feed.receiver ?? LoggedReceiver(from: "sequence of \(Elements.Element.self)", in: &writer)
      feed.receiver = receiver
      receiver.action = action
      let reading = EmptyView().task {
        for try await element in sequence() {
          receiver.receive(element)
          await wait()
        }
      }
      reading.write(into: &writer)
    }
  }
}

/// Hands messages to an async action in their order, one at a time.
private final class MessageQueue<Message>: ViewResource {
  private static var capacity: Int { 1000 }

  var handler:
    (site: ViewSite, action: (Message) async throws -> Void, onLoss: (() async throws -> Void)?)?
  private(set) var worker: Task<Void, Never>?
  /// Nil stands for messages that were lost.
  private var waiting: [Message?] = []

  func add(_ message: Message) {
    if waiting.count >= Self.capacity { waiting = [nil] }
    waiting.append(message)
    startNext()
  }

  func noteLoss() {
    waiting.append(nil)
    startNext()
  }

  func release() {
    handler = nil
    waiting = []
  }

  /// Each message has a task of its own, so that what its action sets is saved as it ends.
  private func startNext() {
    guard worker == nil, !waiting.isEmpty, let (site, action, onLoss) = handler else { return }
    let message = waiting.removeFirst()
    worker = site.start { [self] in
      defer {
        worker = nil
        startNext()
      }
      if let message { try await action(message) } else { try await onLoss?() }
    }
  }
}

private final class TopicSubscription<Message: Codable & Sendable>: ViewResource {
  private(set) var messages: LoggedReceiver<Message>?
  private(set) var losses: LoggedReceiver<Bool>?
  private var topic: Topic<Message>?
  private var cancel: (() -> Void)?

  func follow(_ topic: Topic<Message>, in writer: inout TreeWriter) {
    guard topic != self.topic, let hub = writer.environment.sharing else { return }
    release()
    let messages = LoggedReceiver<Message>(from: "topic \(topic.name)", in: &writer)
    let losses = LoggedReceiver<Bool>(from: "losses of \(topic.name)", in: &writer)
    self.topic = topic
    self.messages = messages
    self.losses = losses
    let scheduler = writer.site.scheduler
    let wasAway = writer.site.tree.keeper?.isRefilling == true
    writer.site.afterRender { [self] in
      guard self.messages === messages else { return }
      // This comes after the restore's own flush, since it is no repeat and may change any state.
      if wasAway { scheduler.scheduleConfined { losses.receive(true) } }
      cancel = hub.follow(topic, on: scheduler) { message in
        if let message { messages.receive(message) } else { losses.receive(true) }
      }
    }
  }

  func release() {
    cancel.take()?()
    messages.take()?.close()
    losses.take()?.close()
  }
}

private final class SequenceFeed<Element>: ViewResource {
  var receiver: LoggedReceiver<Element>?

  func release() {
    receiver.take()?.close()
  }
}
