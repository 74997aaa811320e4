/// The environment values that all of an app's pages start from: `environment.orders = orders`.
///
/// Every event loop shares them, so only `Sendable` values can be set.
@dynamicMemberLookup
public struct AppEnvironment: @unchecked Sendable {
  /// `weft-cli dev` sets this variable for the app that it runs.
  package static let developmentVariable = "WEFT_DEV"

  package private(set) var values = EnvironmentValues()
  /// Whether the data folder could not be used, so that saved state ends with the process.
  package var hasStandInStore = false
  /// Whether the app runs under `weft-cli dev` or in a test.
  package var isInDevelopment = false
  /// The bytes that the process may take, if `--memory-limit` says.
  package var memoryLimit: Int?
  /// Closes the store that Weft has opened for the app, once nothing more is written.
  package var closeStore: @Sendable () async -> Void = {}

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

  /// Returns an environment with the same services, for a second server that shares nothing else.
  package func alone(with store: any SessionStore, clock: EnvironmentClock) -> Self {
    var copy = self
    copy.values.sessionStore = store
    copy.values.clock = clock
    copy.values.sharing = SharingHub()
    copy.values.cluster = nil
    return copy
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
