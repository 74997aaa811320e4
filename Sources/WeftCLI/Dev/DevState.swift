/// What the supervisor has to tell the proxy, and through it the open tabs.
actor DevState {
  /// What tabs are sent, as JSON. `ClientJS/dev/status.ts` is the other side.
  struct Status: Encodable, Sendable {
    /// Names the app's process, and is empty while there is none.
    var run = ""
    /// How often stylesheets have changed.
    var styles = 0
    var isBuilding = true
    var problem: Problem?
  }

  enum App: Equatable, Sendable {
    case down
    /// The app is starting, and requests wait for it.
    case starting
    case up(port: Int, run: String)
  }

  private(set) var stylesheets = Stylesheets()
  private var app = App.down
  private var waiters: [CheckedContinuation<Void, Never>] = []
  private var followers: [UUID: AsyncStream<Status>.Continuation] = [:]
  private var status = Status() {
    didSet { for follower in followers.values { follower.yield(status) } }
  }

  /// The status now, and after each change.
  func statuses() -> AsyncStream<Status> {
    let (stream, continuation) = AsyncStream<Status>.makeStream()
    let id = UUID()
    followers[id] = continuation
    continuation.onTermination = { _ in Task { await self.forget(id) } }
    continuation.yield(status)
    return stream
  }

  /// Returns the state of the app once any restart is over.
  func settledApp() async -> App {
    while app == .starting { await withCheckedContinuation { waiters.append($0) } }
    return app
  }

  func set(_ app: App) {
    self.app = app
    status.run = if case .up(_, let run) = app { run } else { "" }
    for waiter in waiters { waiter.resume() }
    waiters = []
  }

  func beginBuild() {
    status.isBuilding = true
  }

  /// Ends any build, and shows `problem` in place of the last one.
  func report(_ problem: Problem?) {
    status = Status(run: status.run, styles: status.styles, isBuilding: false, problem: problem)
  }

  /// Shows `problem` in place of the last one, while any build goes on.
  func show(_ problem: Problem) {
    status.problem = problem
  }

  func noteStylesheets(at paths: [String], areEdited: Bool) {
    for path in paths { stylesheets.note(path) }
    if areEdited, !paths.isEmpty { status.styles += 1 }
  }

  private func forget(_ id: UUID) {
    followers[id] = nil
  }
}
