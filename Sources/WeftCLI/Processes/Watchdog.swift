/// Interrupts a process group if the tool dies with no chance to, as by SIGKILL.
///
/// It is a shell that reads a pipe, which the system closes however the tool ends.
struct Watchdog: Sendable {
  private static let script = #"read -r _ || kill -s INT -- "-$1""#

  private let lifeline = Pipe()
  private let ending: AsyncStream<Never>

  init(group: pid_t) throws {
    let (ending, continuation) = AsyncStream<Never>.makeStream()
    self.ending = ending
    let shell = Process()
    shell.executableURL = URL(filePath: "/bin/sh")
    shell.arguments = ["-c", Self.script, "weft-watchdog", String(group)]
    shell.standardInput = lifeline
    shell.standardOutput = FileHandle.nullDevice
    shell.standardError = FileHandle.nullDevice
    shell.terminationHandler = { _ in continuation.finish() }
    try shell.run()
  }

  /// Ends the watchdog. Call it once the group has ended, since another group may get the same
  /// number.
  func dismiss() async {
    try? lifeline.fileHandleForWriting.write(contentsOf: Data("\n".utf8))
    for await _ in ending {}
  }
}
