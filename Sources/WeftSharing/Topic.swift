/// A named channel for messages of one type, which reach every node of the app.
///
/// ```swift
/// let orders = Topic<Order>("orders")
///
/// @Environment(\.publish) var publish
/// …
/// Button("Order") { publish(order, to: orders) }
///   .onReceive(orders) { order in recent.append(order) }
/// ```
public struct Topic<Message: Codable & Sendable>: Hashable, Sendable {
  /// What identifies the topic, on every node.
  public let name: String
  /// How many messages may wait for one event loop. Beyond that, the oldest are dropped, and
  /// that is reported.
  public let bufferSize: Int

  /// Names a topic. It costs nothing until something subscribes, so each room can have its own.
  public init(_ name: String, bufferSize: Int = 100_000) {
    self.name = name
    self.bufferSize = bufferSize
  }
}

/// Publishes messages. Views get it from `@Environment(\.publish)`.
public struct PublishAction: Sendable {
  fileprivate let hub: SharingHub?
  fileprivate let playback: Playback?

  /// Sends `message` to the topic's subscribers, this tab's too, without waiting for them.
  public func callAsFunction<Message>(_ message: Message, to topic: Topic<Message>) {
    if playback?.isPlaying != true { hub?.publish(message, to: topic) }
  }
}

extension EnvironmentValues {
  /// Publishes a message to a ``Topic``.
  public var publish: PublishAction { PublishAction(hub: sharing, playback: playback) }
}
