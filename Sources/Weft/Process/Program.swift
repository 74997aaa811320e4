import WeftFoundation
import WeftLibC

/// The file that is at the process's own path at one moment.
struct Program: Sendable {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private static let trialTime: Int32 = 60_000
  private static let trialPassed = "Weft can take over."
  /// The path as it was given, so that a link on the way may come to lead to another release.
  private static let path: String = {
    let name = CommandLine.arguments.first ?? ""
    let folders = getenv("PATH").map { String(cString: $0).split(separator: ":") } ?? []
    let found =
      name.contains("/")
      ? name : folders.map { "\($0)/\(name)" }.first { access($0, X_OK) == 0 } ?? name
    return found.hasPrefix("/") ? found : FileManager.default.currentDirectoryPath + "/" + found
  }()

  /// What tells the file from one that takes its place. It is nil if there is no file.
  private let version: OpenFile.Version?

  init() {
    version = OpenFile.resolve(Self.path).flatMap(OpenFile.init)?.version
  }

  var isStillThere: Bool { version != nil && Program().version == version }

  /// Runs the program with this process's arguments, until it has started up. It blocks.
  func tryOut() throws(Failure) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0, let reader = try? Descriptor(ends[0]) else {
      throw failure("cannot be tried", errno)
    }
    var actions = SpawnActions()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO)
    var child: pid_t = 0
    let status = Self.withLists(inheritance: Inheritance.trial) {
      posix_spawn(&child, Self.path, &actions, nil, $0, $1)
    }
    close(ends[1])
    guard status == 0 else { throw failure("cannot be run", status) }
    defer {
      kill(child, SIGKILL)
      waitpid(child, nil, 0)
    }

    var output: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 4096)
    let deadline = ContinuousClock.now + .milliseconds(Self.trialTime)
    while !output.contains(Self.trialPassed.utf8) {
      var request = pollfd(fd: reader.number, events: Int16(POLLIN), revents: 0)
      guard ContinuousClock.now < deadline else {
        throw Failure(description: "\(Self.path) did not start within a minute.")
      }
      guard poll(&request, 1, 100) > 0 else { continue }
      let count = read(reader.number, &buffer, buffer.count)
      guard count > 0 else { throw Failure(description: "\(Self.path) ended as it started.") }
      output = output.suffix(100) + buffer[..<count]
    }
  }

  /// Tells the process that is trying this one out that it has started.
  static func passTrial() {
    Terminal.writeLine(trialPassed, to: STDOUT_FILENO)
  }

  /// Turns this process into the program, or if that has gone into its own program again.
  func take(over inheritance: Inheritance) -> Never {
    fflush(nil)
    // These would end the new program until it has its handlers, so they wait for it.
    Signals.block([SIGUSR2, SIGHUP])
    Self.withLists(inheritance: inheritance.bequeath() ?? "") { (arguments, variables) -> Void in
      if isStillThere { execve(Self.path, arguments, variables) }
      execve("/proc/self/exe", arguments, variables)
    }
    Terminal.writeLine("\(failure("cannot be run", errno))")
    withExtendedLifetime(inheritance) { _exit(1) }
  }

  private func failure(_ what: String, _ code: Int32) -> Failure {
    Failure(description: "\(Self.path) \(what): \(String(cString: strerror(code))).")
  }

  private static func withLists<Value>(
    inheritance: String,
    _ body: ([UnsafeMutablePointer<CChar>?], [UnsafeMutablePointer<CChar>?]) -> Value
  ) -> Value {
    var variables = ProcessInfo.processInfo.environment
    variables[Inheritance.variable] = inheritance
    let lists = [CommandLine.arguments, variables.map { "\($0)=\($1)" }].map {
      $0.map { strdup($0) } + [nil]
    }
    defer { for text in lists.joined() { free(text) } }
    return body(lists[0], lists[1])
  }
}

#if os(Linux)
  private typealias SpawnActions = posix_spawn_file_actions_t
#else
  private typealias SpawnActions = posix_spawn_file_actions_t?

  extension Optional where Wrapped == posix_spawn_file_actions_t {
    fileprivate init() { self = nil }
  }
#endif
