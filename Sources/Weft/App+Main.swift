import WeftInspector
import WeftLibC

extension App {
  /// The `<main>` element, which ``main()`` would otherwise hide in a layout or an error page.
  public var main: HTMLTag { HTML.main }

  /// Reads the flags and serves the app until SIGINT or SIGTERM. `@main` calls this.
  public static func main() async {
    let inheritance = Inheritance.take()
    Signals.exitOnTermination()
    let app = Self()
    let options = ServerOptions()
    let program = CommandLine.arguments.first?.split(separator: "/").last ?? "app"
    let parser = FlagParser(declaredIn: [options, app])
    do {
      let arguments = Array(CommandLine.arguments.dropFirst())
      if arguments.contains("--help") || arguments.contains("-h") {
        return print(parser.help(program: String(program)))
      }
      try parser.parse(arguments)
      let port = try options.port(orVariable: getenv("PORT").map { String(cString: $0) })
      try await app.serve(on: port, options: options, inheritance: inheritance)
    } catch {
      Terminal.writeLine("\(program): \(error)")
      exit(error is UsageError ? 2 : 1)
    }
  }

  private func serve(on port: Int, options: ServerOptions, inheritance: Inheritance) async throws {
    let host = options.host
    let data = try DataFolder(given: options.dataDir, for: Self.self)
    let inspector = options.inspect ? Inspector(appType: "\(Self.self)") : nil
    let log = options.logFormat.log(from: options.logLevel)
    let recorder = try options.record.map { try LogRecorder(folder: $0, log: log) }
    let failures = try FailureRecorder.make(
      for: options, data: data, log: log, inspector: inspector)
    let certificate = try options.certificate()
    let prefix = try PathPrefix(given: options.pathPrefix)
    let stopTimes = try options.stopTimes()
    let memoryLimit = try options.memoryLimitInBytes()
    let loopCount = try options.loopCount()
    guard !inheritance.isTrial else {
      try await start(log: log, data: data, prefix: prefix).shutDown()
      return Program.passTrial()
    }
    // Binding comes first, so that a busy port is reported before start-up has any effect.
    let listener = try HTTPServer(
      host: host, port: port, loops: loopCount, limits: ServerLimits { $0 = limits },
      certificate: certificate, compressesMessages: !options.noDeflate,
      inherited: inheritance.sockets)
    let running = try await start(
      log: log, data: data, prefix: prefix, recorder: recorder, failures: failures,
      inspector: inspector,
      memoryLimit: memoryLimit)
    let life = ProcessLife(
      of: running, after: inheritance, stopDelay: stopTimes.delay, drainTime: stopTimes.drain)
    let reloading = certificate?.reloadOnHangUp(log: running.environment.log)
    let server = AppServer(running, on: listener)

    let scheme = certificate == nil ? "http" : "https"
    let url = "\(scheme)://\(String(host: host, port: listener.port))\(prefix.path)"
    Terminal.writeLine("\(title) is at \(url)", to: STDOUT_FILENO)
    if inspector != nil {
      let announcement = Inspector.announcement(
        host: host, port: listener.port, prefix: prefix.path)
      Terminal.writeLine(announcement.replacing("http://", with: "\(scheme)://"), to: STDOUT_FILENO)
    }
    await life.serve(with: server)
    await failures?.finish()
    reloading?.cancel()
    await reloading?.value
  }
}

extension FailureRecorder {
  /// Returns the recorder of `--record-failures`. Under `weft-cli dev` there always is one, by
  /// default in the data folder. The inspector gets its latest files, and each new one.
  fileprivate static func make(
    for options: ServerOptions, data: DataFolder, log: Log, inspector: Inspector?
  )
    throws -> FailureRecorder?
  {
    if let given = options.recordFailures {
      try LogRecorder.prepare(given, givenTo: "--record-failures")
    } else if getenv(AppEnvironment.developmentVariable) == nil {
      return nil
    }
    let folder = options.recordFailures ?? data.path + "/failures"
    let recorder = FailureRecorder(folder: folder, log: log) { bytes, name in
      inspector?.addFailure(bytes, name: name)
    }
    if let inspector { inspector.addFailures(inFiles: recorder.files.map(\.path)) }
    return recorder
  }
}
