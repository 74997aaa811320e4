import WeftFoundation

/// The flags that every app has.
struct ServerOptions {
  @Flag(help: "The address to listen on; 0.0.0.0 is every interface.") var host = "127.0.0.1"
  @Flag(help: "The port; 0 picks a free one. Default: the PORT variable, or 8080.") var port: Int?
  @Flag(help: "Serve the app under this path, such as /shop.") var pathPrefix: String?
  @Flag(help: "The folder for saved state and the secret. Default: .weft/ and the app's name.")
  var dataDir: String?
  @Flag(help: "A folder to write each tab's patch log to.") var record: String?
  @Flag(help: "A folder to write the patch log of each error and trap to.")
  var recordFailures: String?
  @Flag(help: "Serve the inspector at /_weft/inspect, to this machine only.") var inspect = false
  @Flag(help: "The number of event loops. Default: one for each core.") var loops: Int?
  @Flag(help: "The least level to log: debug, info, warning or error.")
  var logLevel = Log.Level.info
  @Flag(help: "How to write the log: text or json.") var logFormat = LogFormat.text
  @Flag(help: "Serve HTTPS with this PEM certificate and its chain. SIGHUP reloads it.")
  var tlsCert: String?
  @Flag(help: "The certificate's private key, as PEM with no passphrase.") var tlsKey: String?
  @Flag(help: "Compress no WebSocket messages.") var noDeflate = false
  @Flag(
    help: "The memory to stay within, in MiB. Default: 3/4 of the container's or the machine's.")
  var memoryLimit: Int?
  @Flag(help: "The seconds that handlers and requests get to end at a stop.") var drainTime = 5.0
  @Flag(help: "The seconds to go on serving after SIGTERM, while the health route fails.")
  var stopDelay = 0.0

  func memoryLimitInBytes() throws(UsageError) -> Int? {
    guard let memoryLimit else { return nil }
    guard (16...1 << 30).contains(memoryLimit) else {
      throw UsageError(
        description: "--memory-limit takes a number of MiB from 16 up, not \(memoryLimit).")
    }
    return memoryLimit << 20
  }

  func stopTimes() throws(UsageError) -> (delay: Duration, drain: Duration) {
    for (name, seconds) in [("--stop-delay", stopDelay), ("--drain-time", drainTime)]
    where !(0...3600).contains(seconds) {
      throw UsageError(
        description: "\(name) takes a number of seconds from 0 to 3600, not \(seconds).")
    }
    return (.seconds(stopDelay), .seconds(drainTime))
  }

  func certificate() throws -> TLSCertificate? {
    if tlsCert == nil, tlsKey == nil { return nil }
    guard let tlsCert, let tlsKey else {
      throw UsageError(description: "--tls-cert and --tls-key go together. Give both or neither.")
    }
    return try TLSCertificate(chainFile: tlsCert, keyFile: tlsKey)
  }

  func loopCount() throws(UsageError) -> Int {
    guard let loops else { return ControlGroup().coreCount() }
    guard (1...256).contains(loops) else {
      throw UsageError(description: "--loops takes a number from 1 to 256, not \(loops).")
    }
    return loops
  }

  func port(orVariable variable: String?) throws(UsageError) -> Int {
    let text = port.map(String.init) ?? variable.flatMap { $0.isEmpty ? nil : $0 } ?? "8080"
    guard let number = UInt16(flagText: text) else {
      let source = port == nil ? "PORT" : "--port"
      throw UsageError(
        description: "\(source) takes a number from 0 to 65535, not \(text.debugDescription).")
    }
    return Int(number)
  }
}

/// How the default log spells an entry.
enum LogFormat: String, CaseIterable, LosslessStringConvertible {
  case text, json

  init?(_ description: String) {
    self.init(rawValue: description)
  }

  var description: String { rawValue }

  /// A log on standard error.
  func log(from level: Log.Level) -> Log {
    Log(level: level) { Terminal.writeLine(self == .json ? $0.json : $0.text) }
  }
}
