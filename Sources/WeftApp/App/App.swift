/// A web app: its routes, and what it needs while it runs. Only `routes` is required.
///
/// ```swift
/// @main struct Shop: App {
///   var routes: some Routes {
///     Page("/") { Storefront() }
///   }
/// }
/// ```
///
/// One value serves every event loop, which is why an app is `Sendable`.
public protocol App: Routes {
  /// The type of the elements in every page's head.
  associatedtype Head: View
  /// The type of the error page.
  associatedtype ErrorPage: View

  /// Creates the app. Its ``Flag``s are filled in afterwards, before ``startUp(_:)``.
  init()

  /// The title of a page that sets none. By default, the name of the app's type.
  var title: String { get }

  /// The `lang` attribute of every page. By default, `en`.
  var language: String { get }

  /// Elements for the head of every page, such as a stylesheet. They are rendered once.
  @ViewBuilder var head: Head { get }

  /// Work that runs from start-up until shutdown.
  var backgroundTasks: [BackgroundTask] { get }

  /// What one visitor may take of the server's memory and time.
  var limits: Limits { get }

  /// What watches the app's tabs, beside what `--record` and `--inspect` add.
  var debuggers: [any Debugger] { get }

  /// The app's secret, and the origins and proxies that it trusts.
  var security: SecuritySettings { get }

  /// Runs before the first request. Put services in `environment`; an error stops the app.
  func startUp(_ environment: inout AppEnvironment) async throws

  /// Runs after the last page has closed and the background tasks have ended. An error is reported.
  func shutDown(_ environment: AppEnvironment) async throws

  /// Told of each error that nothing caught, after it is logged. Any thread may call this.
  /// It cannot be async: start a `Task` in it.
  func report(_ error: any Error)

  /// The static page for a request that failed, such as a 404 or a 500.
  @ViewBuilder func errorPage(for error: HTTPError) -> ErrorPage
}

extension App {
  /// The name of the app's type.
  public var title: String { String(describing: Self.self) }

  /// English.
  public var language: String { "en" }

  /// Nothing.
  public var head: some View { EmptyView() }

  /// None.
  public var backgroundTasks: [BackgroundTask] { [] }

  /// The defaults.
  public var limits: Limits { Limits() }

  /// None.
  public var debuggers: [any Debugger] { [] }

  /// The secret in `WEFT_SECRET`, no other origin and no proxy.
  public var security: SecuritySettings { SecuritySettings() }

  /// Does nothing.
  public func startUp(_ environment: inout AppEnvironment) async throws {}

  /// Does nothing.
  public func shutDown(_ environment: AppEnvironment) async throws {}

  /// Does nothing.
  public func report(_ error: any Error) {}

  /// The status and the error's message.
  public func errorPage(for error: HTTPError) -> some View {
    HTML.main {
      h1 { error.status.description }
      if error.message != error.status.reason { p { error.message } }
    }
  }
}

/// Work that an app does beside serving pages. It runs off the event loops.
public struct BackgroundTask: Sendable {
  let work: @Sendable (AppEnvironment) async throws -> Void

  /// Creates a task that is cancelled at shutdown. An error ends it and is reported.
  public init(_ work: @escaping @Sendable (AppEnvironment) async throws -> Void) {
    self.work = work
  }
}
