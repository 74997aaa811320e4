/// A program that the tool has started.
///
/// It leads a process group of its own, so Ctrl-C reaches only the tool, which then stops it.
final class Subprocess: Sendable {
  enum Ending: Equatable, CustomStringConvertible {
    case status(Int32)
    case signal(Int32)

    var description: String {
      switch self {
      case .status(let status): "exited with status \(status)"
      case .signal(let number): "was ended by signal \(number)"
      }
    }
  }

  /// How long a program has to stop. It is longer than an app gives its running handlers.
  private static let patience = Duration.seconds(10)

  private let process = Process()
  private let outcome: Task<Ending, Never>

  /// Starts `command`, which is looked up in PATH. `onLine` gets its output and errors as they come.
  ///
  /// `defaults` are variables to set unless the tool's own environment has them.
  init(
    _ command: [String], defaults: [String: String] = [:], output: OutputChannel.Kind = .pipe,
    onLine: @escaping @Sendable (String) -> Void
  ) throws {
    let channel = try OutputChannel(output)
    let (endings, continuation) = AsyncStream<Ending>.makeStream()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = command
    process.environment = ProcessInfo.processInfo.environment.merging(defaults) { own, _ in own }
    process.standardInput = FileHandle.nullDevice
    process.standardOutput = channel.writer
    process.standardError = channel.writer
    process.terminationHandler = { process in
      let code = process.terminationStatus
      // Whatever it left behind would keep its output open.
      kill(-process.processIdentifier, SIGKILL)
      continuation.yield(process.terminationReason == .exit ? .status(code) : .signal(code))
    }
    try Self.withNoSignalBlocked(process.run)
    try channel.writer.close()
    // The program is running by now, and is of use without one.
    let watchdog = try? Watchdog(group: process.processIdentifier)
    outcome = Task {
      await offload { channel.readLines(onLine) }
      let ending = await endings.first { _ in true }
      await watchdog?.dismiss()
      return ending ?? .signal(SIGKILL)
    }
  }

  /// Runs `command` to its end, or stops it if the task is cancelled.
  static func run(
    _ command: [String], defaults: [String: String] = [:],
    onLine: @escaping @Sendable (String) -> Void = { _ in }
  ) async throws -> (ending: Ending, lines: [String]) {
    try Task.checkCancellation()
    let lines = Locked<[String]>([])
    let child = try Subprocess(command, defaults: defaults) { line in
      lines.withLock { $0.append(line) }
      onLine(line)
    }
    let ending = await withTaskCancellationHandler {
      await child.ending()
    } onCancel: {
      Task { await child.stop() }
    }
    try Task.checkCancellation()
    return (ending, lines.withLock { $0 })
  }

  /// Waits until the program has ended and its last line has been delivered.
  func ending() async -> Ending { await outcome.value }

  /// Interrupts the program, kills it if it lingers, and waits for its end.
  func stop() async {
    send(SIGINT)
    let killer = Task {
      try await Task.sleep(for: Self.patience)
      send(SIGKILL)
    }
    _ = await ending()
    killer.cancel()
  }

  private func send(_ signal: Int32) {
    if process.isRunning { kill(-process.processIdentifier, signal) }
  }

  /// A child inherits the mask of the thread that starts it, and Swift's threads block signals.
  private static func withNoSignalBlocked(_ start: () throws -> Void) rethrows {
    var none = sigset_t()
    var earlier = sigset_t()
    sigemptyset(&none)
    pthread_sigmask(SIG_SETMASK, &none, &earlier)
    defer { pthread_sigmask(SIG_SETMASK, &earlier, nil) }
    try start()
  }
}
