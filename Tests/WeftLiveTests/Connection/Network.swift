import Testing

@testable import WeftTesting

/// One process: a real host, on a scheduler and a clock that the test drives.
final class SimulatedServer {
  let scheduler = TestScheduler()
  let clock = VirtualClock()
  let host: PageHost

  init(_ app: some App, store: (any SessionStore)? = nil, log: Locked<[String]> = Locked([])) {
    var environment = AppEnvironment()
    environment.clock = clock.clock
    let archive = store.map { [clock] store in
      StateArchive(store, sharing: nil, clock: clock.clock) { problem in
        log.withLock { $0.append(problem.description) }
      }
    }
    host = PageHost(
      RunningApp(app, environment: environment, islands: nil) { Issue.record($0) },
      scheduler: scheduler, archive: archive)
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
      await host.drain(waitsForHandlers: waitsForHandlers)
      isDone = true
    }
    await scheduler.settle()
    while !isDone {
      advance(by: .seconds(1))
      await scheduler.settle()
    }
  }

  func stop() {
    scheduler.run(host.stop)
  }
}

/// A socket whose messages arrive, in order, when the test says so.
final class SimulatedSocket: SessionLink {
  private(set) var isOpen = true
  private(set) var refusal: ProtocolViolation?
  private(set) var tab: HostedTab?
  var up: [[UInt8]] = []
  var down: [[UInt8]] = []

  private let server: SimulatedServer
  private var hello: ClientMessage.Hello?
  private let upgrade: Request

  init(
    to server: SimulatedServer, hello: ClientMessage.Hello, cookies: String = "",
    path: String = PageHost.socketPath
  ) throws {
    self.server = server
    self.hello = hello
    upgrade = try Request(target: path, headers: ["Cookie": cookies])
  }

  /// Hands the server the hello, or else the next message.
  func deliver() {
    guard isOpen, refusal == nil else { return }
    server.scheduler.run {
      if let hello = hello.take() {
        SchedulerExecutor(server.scheduler).start { [self] in
          tab = try? await server.host.connect(self, hello: hello, upgrade: upgrade)
        }
      } else if !up.isEmpty {
        tab?.session.receive(up.removeFirst())
      }
    }
  }

  /// Lets the server find out that the socket is gone.
  func close() {
    guard isOpen else { return }
    isOpen = false
    server.scheduler.run { if let tab = tab.take() { server.host.disconnect(self, from: tab) } }
  }

  func send(frame: [UInt8]) { down.append(frame) }

  func refuse(_ violation: ProtocolViolation) { refusal = violation }
}
