import WeftCore
import WeftHTML
import WeftHTTP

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
    values.monitor = Monitor()
  }

  /// The environment value at `keyPath`.
  public subscript<Value: Sendable>(
    dynamicMember keyPath: WritableKeyPath<EnvironmentValues, Value>
  ) -> Value {
    get { values[keyPath: keyPath] }
    set { values[keyPath: keyPath] = newValue }
  }
}

extension Request {
  /// The app's services, for loaders and HTTP routes.
  public var environment: AppEnvironment { context as? AppEnvironment ?? AppEnvironment() }
}
