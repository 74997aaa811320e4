import WeftFoundation
import WeftLibC

/// What a process is given by the one that it replaces, or by systemd.
struct Inheritance {
  /// What is written in the variable. Every later release has to be able to read it.
  private struct Note: Codable {
    var listener: Int32
    var idle: [Int32]
    var repairCredit: Double
    var hasPendingDeploy: Bool
  }

  static let variable = "WEFT_INHERITANCE"
  /// The value of the variable for a process that only has to show that it can start.
  static let trial = "trial"
  /// A variable holds 128 KiB at most.
  private static let mostIdle = 10_000

  var isTrial = false
  var sockets: HTTPServer.Sockets?
  /// How many more times a damaged process may be replaced without a pause.
  var repairCredit = ProcessLife.mostRepairCredit
  /// Whether SIGUSR2 came too late for the process before.
  var hasPendingDeploy = false
  /// The binary that this process was started from.
  let program = Program()

  /// Reads the variables and removes them, so that no child process takes them for its own.
  static func take() -> Inheritance {
    func take(_ name: String) -> String? {
      defer { unsetenv(name) }
      return getenv(name).map { String(cString: $0) }
    }
    func socket(_ number: Int32) -> Descriptor? {
      fcntl(number, F_SETFD, FD_CLOEXEC) == 0 ? try? Descriptor(number) : nil
    }
    var inheritance = Inheritance()
    let text = take(variable)
    let systemd = (
      process: take("LISTEN_PID"), count: take("LISTEN_FDS"), names: take("LISTEN_FDNAMES")
    )
    inheritance.isTrial = text == trial
    if let text, let note = try? JSONDecoder().decode(Note.self, from: Data(text.utf8)) {
      inheritance.sockets = socket(note.listener).map {
        .init(listener: $0, idle: note.idle.compactMap(socket))
      }
      inheritance.repairCredit = note.repairCredit
      inheritance.hasPendingDeploy = note.hasPendingDeploy
      return inheritance
    }
    // Until there is a handler for it, this signal would end the process.
    signal(SIGUSR2, SIG_IGN)
    if systemd.process == "\(getpid())", systemd.count.flatMap({ Int($0) }) ?? 0 > 0 {
      inheritance.sockets = socket(3).map { .init(listener: $0) }
    }
    return inheritance
  }

  /// Leaves the sockets open for the next program, and returns the variable's value for it.
  func bequeath() -> String? {
    guard let sockets else { return nil }
    let idle = sockets.idle.prefix(Self.mostIdle).map(\.number)
    for number in idle + [sockets.listener.number] { _ = fcntl(number, F_SETFD, 0) }
    let note = Note(
      listener: sockets.listener.number, idle: idle, repairCredit: repairCredit,
      hasPendingDeploy: hasPendingDeploy)
    // A note is made of numbers, so it always encodes.
    return (try? JSONEncoder().encode(note)).map { String(decoding: $0, as: UTF8.self) }
  }
}
