import WeftLibC

/// Decides when a server's process stops or is replaced, and sees that through.
///
/// A replacement keeps the process id and the listening socket. It comes with SIGUSR2, as a deploy,
/// or as a repair when a trap has damaged something that all tabs share.
final class ProcessLife: Sendable {
  private enum Ending: Sendable {
    case stop
    case deploy(Program, request: Int)
    case repair
  }

  private struct State {
    var isRepairDue = false
    var isAskedToStop = false
    /// How often SIGUSR2 has come, and how many of those have been refused.
    var deploys = (asked: 0, refused: 0)
    var kept: HTTPServer.Sockets?
  }

  /// This many repairs may come at once. After that there is one in each `repairInterval`.
  static let mostRepairCredit = 3.0
  private static let repairInterval = Duration.seconds(10)
  /// How long the app may take to shut down. What it needs for that may be stuck.
  private static let shutDownTime = (
    afterDamage: Duration.seconds(2), otherwise: Duration.seconds(10)
  )

  private let app: RunningApp
  private let log: Log
  private let stopDelay: Duration
  private let drainTime: Duration
  private let start = ContinuousClock.now
  private let firstCredit: Double
  private let ownProgram: Program
  private let endings = AsyncStream<Ending>.makeStream()
  private let state = Locked(State())

  init(of app: RunningApp, after inheritance: Inheritance, stopDelay: Duration, drainTime: Duration)
  {
    self.app = app
    self.stopDelay = stopDelay
    self.drainTime = drainTime
    log = app.environment.log
    firstCredit = inheritance.repairCredit
    ownProgram = inheritance.program
    app.caretaker.onNeedOfReplacement(repair)
    Task { [signals = Signals.termination()] in
      for await _ in signals { break }
      // Someone who asks twice does not want to wait for a shutdown that hangs.
      Signals.exitOnTermination()
      state.withLock { $0.isAskedToStop = true }
      endings.continuation.yield(.stop)
    }
    let deploys = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    Task { [signals = Signals.replacement()] in
      for await _ in signals {
        state.withLock { $0.deploys.asked += 1 }
        deploys.continuation.yield()
      }
    }
    if inheritance.hasPendingDeploy { deploys.continuation.yield() }
    Task { for await _ in deploys.stream where await tryDeploy() { break } }
  }

  /// Returns once the process may exit. If it is replaced, this never returns.
  func serve(with server: AppServer) async {
    var ending = Ending.stop
    await app.run {
      for await first in endings.stream {
        ending = first
        break
      }
      var isStop = false
      if case .stop = ending {
        isStop = true
        server.failHealth()
        try? await Task.sleep(for: stopDelay)
      }
      let isDamaged = state.withLock { $0.isRepairDue }
      // A trap may have left one of Weft's own locks taken.
      if isDamaged { force(ending, after: drainTime + .seconds(30)) }
      let kept = await server.stop(drainTime: drainTime, keepsSockets: !isStop)
      state.withLock { $0.kept = kept }
      force(ending, after: isDamaged ? Self.shutDownTime.afterDamage : Self.shutDownTime.otherwise)
    }
    replaceProcess(for: ending)
  }

  private var repairCredit: Double {
    min(firstCredit + start.duration(to: .now) / Self.repairInterval, Self.mostRepairCredit)
  }

  @Sendable private func repair(because reason: String) {
    guard state.withLock({ !exchange(&$0.isRepairDue, with: true) }) else { return }
    let pause = Self.repairInterval * max(1 - repairCredit, 0)
    log.error(
      "\(reason) The process saves its tabs, and is replaced.",
      ["afterMilliseconds": pause.milliseconds])
    Task {
      try await Task.sleep(for: pause)
      endings.continuation.yield(.repair)
    }
  }

  /// Returns whether the program that is now at the process's path can start.
  private func tryDeploy() async -> Bool {
    let asked = state.withLock { $0.deploys.asked }
    let program = Program()
    do {
      try await inBackground { () throws(Program.Failure) in try program.tryOut() }
    } catch {
      state.withLock { $0.deploys.refused = asked }
      log.error("The process is not replaced, and goes on as it is. \(error)")
      return false
    }
    log.info("The process saves its tabs, and is replaced.")
    endings.continuation.yield(.deploy(program, request: asked))
    return true
  }

  /// Ends the process after some time, whatever it is waiting for.
  private func force(_ ending: Ending, after time: Duration) {
    _ = startThread { [self] in
      let deadline = ContinuousClock.now + time
      while ContinuousClock.now < deadline { usleep(50_000) }
      Terminal.writeLine("The app has not shut down in time, and is cut short.")
      replaceProcess(for: ending)
      _exit(1)
    }
  }

  /// Returns if the process is to exit instead.
  private func replaceProcess(for ending: Ending) {
    var next = Inheritance()
    // The lock is kept, so that only one thread gets any further.
    state.withLock { state in
      var program = ownProgram
      next.sockets = state.kept
      next.repairCredit = repairCredit
      next.hasPendingDeploy = state.deploys.asked > state.deploys.refused
      switch ending {
      case _ where state.isAskedToStop, .stop: return
      case .repair: next.repairCredit -= 1
      case .deploy(let tried, let request):
        program = tried
        next.hasPendingDeploy = state.deploys.asked > request || !tried.isStillThere
      }
      program.take(over: next)
    }
  }
}
