/// The environment values that all of an app's pages start from: `environment.orders = orders`.
///
/// Every event loop shares them, so only `Sendable` values can be set.
@dynamicMemberLookup
public struct AppEnvironment: @unchecked Sendable {
  package private(set) var values = EnvironmentValues()
  /// Whether the data folder could not be used, so that saved state ends with the process.
  package var hasStandInStore = false

  package init() {
    values.clock = .system
    values.sharing = SharingHub()
  }

  /// The environment value at `keyPath`.
  public subscript<Value: Sendable>(
    dynamicMember keyPath: WritableKeyPath<EnvironmentValues, Value>
  ) -> Value {
    get { values[keyPath: keyPath] }
    set { values[keyPath: keyPath] = newValue }
  }

  /// Sends `message` to the topic's subscribers, from an HTTP route, a loader or a background task.
  public func publish<Message>(_ message: Message, to topic: Topic<Message>) {
    values.publish(message, to: topic)
  }

  /// Runs `action` once on this node for each message, for as long as the app runs. Call it at
  /// start-up. The action runs on the thread that brings the message, so keep it short.
  public func subscribe<Message>(
    to topic: Topic<Message>, perform action: @escaping @Sendable (Message) -> Void
  ) {
    values.sharing?.listen(to: topic, action)
  }

  /// Who is present at this moment, in the order of their keys.
  public func members<Metadata>(of presence: Presence<Metadata>) -> [Presence<Metadata>.Member] {
    values.sharing?.members(of: presence) ?? []
  }
}

extension Request {
  /// The app's services, for loaders and HTTP routes.
  public var environment: AppEnvironment { context as? AppEnvironment ?? AppEnvironment() }
}
