/// Runs the app behind a proxy that outlasts its restarts, so the app needs no code for any of this.
struct Dev: Command {
  let words = ["dev"]
  let operands: [String] = []
  let passedOn: String? = "the app's flags"
  let summary = "Run the app in this folder, and rebuild and restart it as its sources change."

  @Flag(help: "The address to listen on; 0.0.0.0 is every interface.") var host = "127.0.0.1"
  @Flag(help: "The port; 0 picks a free one.") var port = 8080
  @Flag(help: "Milliseconds to add to each round trip, as a slow network does.") var latency = 0
  @Flag(help: "The executable to run. Default: the package's only one.") var product: String?

  func run(_ appFlags: [String]) async throws {
    try check(appFlags)
    let loop = try EventLoop()
    let listener = try RawListener(host: host, port: port, on: loop)
    let url = "http://\(String(host: host, port: listener.port))"
    let state = DevState()
    let proxy = Proxy(state: state, delay: .milliseconds(latency) / 2, loop: loop)
    let supervisor = Supervisor(
      state: state, builder: Builder(product: product), appFlags: appFlags, url: url)
    let signals = [Signals.termination(), Signals.hangUp()]

    try Console.print("Serving \(url). Ctrl-C stops.")
    Task {
      for await client in listener.connections { Task { await proxy.serve(client) } }
    }
    let work = Task { try await supervisor.run() }
    // These go on listening, so that a second Ctrl-C cannot leave a child behind.
    for stream in signals {
      Task { for await _ in stream { work.cancel() } }
    }
    do { try await work.value } catch is CancellationError {}
  }

  private func check(_ appFlags: [String]) throws {
    guard (0...5000).contains(latency) else {
      throw UsageError(description: "--latency takes 0 to 5000 milliseconds, not \(latency).")
    }
    for flag in appFlags.map({ $0.prefix { $0 != "=" }.lowercased() }) {
      if flag == "--host" || flag == "--port" {
        throw UsageError(description: "\(flag) is a flag of dev itself. Put it before the --.")
      }
      if flag == "--tls-cert" {
        throw UsageError(description: "dev serves plain HTTP. For TLS, use swift run.")
      }
    }
    guard FileManager.default.fileExists(atPath: "Package.swift") else {
      throw Failure(
        "There is no Package.swift here. Go to your app's folder, or make one with weft-cli new.")
    }
  }
}
