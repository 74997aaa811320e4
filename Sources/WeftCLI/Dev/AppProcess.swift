/// One run of the app, on a free port of this machine.
final class AppProcess: Sendable {
  private static let keptLines = 60
  /// These settings shorten a crash report, whose cause would otherwise scroll out of sight.
  private static let backtrace =
    "enable=yes,interactive=no,color=no,threads=crashed,registers=none,images=none,limit=12,top=0"

  let executable: String

  private let process: Subprocess
  private let ports: AsyncStream<Int>
  private let output = Locked<[String]>([])

  /// Passes on what the app prints, with `url` in place of its own address.
  /// `onTrap` gets what the app logs of each trap that it has contained.
  init(
    _ executable: String, flags: [String], shownAt url: String,
    onTrap: @escaping @Sendable (String) -> Void
  ) throws {
    let (ports, announce) = AsyncStream<Int>.makeStream()
    let ownURL = Locked<String?>(nil)
    let process = try Subprocess(
      [executable, "--host", "127.0.0.1", "--port", "0"] + flags,
      defaults: ["SWIFT_BACKTRACE": Self.backtrace, AppEnvironment.developmentVariable: "1"],
      output: .terminal
    ) { [output] line in
      let shown = ownURL.withLock { ownURL in
        if ownURL == nil, let match = line.firstMatch(of: #/ is at (http:\/\/127\.0\.0\.1:(\d+))/#),
          let port = Int(match.2)
        {
          ownURL = String(match.1)
          announce.yield(port)
          return line.replacing(match.1, with: url)
        }
        let shown = ownURL.map { line.replacing($0, with: url) } ?? line
        // With the backtracer off, a trap is followed by a hundred frames that have no name.
        if !line.contains("<unavailable>") {
          output.withLock { $0 = ($0 + [shown]).suffix(Self.keptLines) }
        }
        return shown
      }
      try? Console.print(shown)
      if let trap = line.firstMatch(of: #/^error: Trap: (.*)|"message":"Trap: (.*)","time"/#) {
        onTrap(String(trap.1 ?? trap.2 ?? ""))
      }
    }
    self.executable = executable
    self.process = process
    self.ports = ports
    Task {
      _ = await process.ending()
      announce.finish()
    }
  }

  /// The end of what the app has printed.
  var lastLines: [String] { output.withLock { $0 } }

  /// Waits until the app is listening. It is nil if the app ends first.
  func port() async -> Int? { await ports.first { _ in true } }

  func ending() async -> Subprocess.Ending { await process.ending() }

  func stop() async { await process.stop() }
}
