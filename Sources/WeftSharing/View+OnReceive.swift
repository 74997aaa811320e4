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

  private func subscribing<Message>(
    to topic: Topic<Message>, perform action: @escaping (Message) throws -> Void,
    onLoss: @escaping (ViewSite) throws -> Void
  ) -> some View {
    EffectView(self) { writer in
      let subscription = writer.resource(TopicSubscription<Message>.self)
      subscription.follow(topic, in: writer)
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
    EffectView(self) { writer in
      let feed = writer.resource(SequenceFeed<Elements.Element>.self)
      let receiver =
        feed.receiver ?? LoggedReceiver(from: "sequence of \(Elements.Element.self)", in: writer)
      feed.receiver = receiver
      receiver.action = action
      let reading = EmptyView().task {
        for try await element in sequence() { receiver.receive(element) }
      }
      type(of: reading).write(reading, to: &writer)
    }
  }
}

private final class TopicSubscription<Message: Codable & Sendable>: ViewResource {
  private(set) var messages: LoggedReceiver<Message>?
  private(set) var losses: LoggedReceiver<Bool>?
  private var topic: Topic<Message>?
  private var cancel: (() -> Void)?

  func follow(_ topic: Topic<Message>, in writer: TreeWriter) {
    guard topic != self.topic, let hub = writer.environment.sharing else { return }
    release()
    let messages = LoggedReceiver<Message>(from: "topic \(topic.name)", in: writer)
    let losses = LoggedReceiver<Bool>(from: "losses of \(topic.name)", in: writer)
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
