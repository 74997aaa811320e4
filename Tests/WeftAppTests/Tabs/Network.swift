import Testing

@testable import WeftTesting

/// One process: a real host, on a scheduler and a clock that the test drives.
final class SimulatedServer {
  let scheduler = TestScheduler()
  let clock = VirtualClock()
  let host: AppHost

  init(_ app: some App, store: (any SessionStore)? = nil, log: Locked<[String]> = Locked([])) throws
  {
    var environment = AppEnvironment()
    environment.clock = clock.clock
    environment.sessionStore = store
    let harness = RunningApp.Harness(clock: clock.clock) { problem in
      log.withLock { $0.append(problem.description) }
    }
    let running = try RunningApp(app, environment: environment, harness: harness) {
      Issue.record($0)
    }
    host = AppHost(running, on: [scheduler], files: TestDisk())
  }

  func advance(by duration: Duration) {
    clock.now += duration
    for sleeper in clock.sleepers where sleeper.deadline <= clock.now {
      scheduler.run { clock.wake(sleeper) }
    }
  }

  /// Does what SIGTERM does. Time passes for as long as that takes.
  func drain(waitsForHandlers: Bool) async {
    var isDone = false
    SchedulerExecutor(scheduler).start { [host] in
      await host.stop(handlerTime: .seconds(waitsForHandlers ? 5 : 0))
      isDone = true
    }
    await scheduler.settle()
    while !isDone {
      advance(by: .seconds(1))
      await scheduler.settle()
    }
  }

  func stop() {
    scheduler.run(host.loops[0].tabs.endAll)
  }
}

/// A socket whose messages arrive, in order, when the test says so.
final class SimulatedSocket: SocketOutput {
  private(set) var refusal: ProtocolViolation?
  var up: [[UInt8]] = []
  var down: [[UInt8]] = []
  private let server: SimulatedServer
  private var hello: ClientMessage.Hello?
  private let upgrade: Request
  private lazy var socket = TabSocket(self)

  var tab: LiveTab? { socket.tab }

  init(
    to server: SimulatedServer, hello: ClientMessage.Hello, cookies: String = "",
    path: String = TabSocket.path
  ) throws {
    self.server = server
    self.hello = hello
    upgrade = try Request(target: path, headers: ["Cookie": cookies])
  }

  /// Hands the server the hello, or else the next message.
  func deliver() {
    guard socket.isOpen, refusal == nil else { return }
    server.scheduler.run {
      if let hello = hello.take() {
        socket.open(hello, upgrade: upgrade, in: server.host.loops[0].tabs)
      } else if !up.isEmpty {
        socket.received(text: up.removeFirst())
      }
    }
  }

  /// Lets the server find out that the socket is gone.
  func close() {
    server.scheduler.run(socket.closed)
  }

  func send(text: [UInt8]) { down.append(text) }
  func close(code: UInt16, reason: String) { refusal = ProtocolViolation(rawValue: reason) }
}
