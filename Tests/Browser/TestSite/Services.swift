import Weft

extension EnvironmentValues {
  private enum GreetingKey: EnvironmentKey { static let defaultValue = "unset" }

  var greeting: String {
    get { self[GreetingKey.self] }
    set { self[GreetingKey.self] = newValue }
  }
}

/// Shows a service, and counts the pages whose state has not been freed.
struct Services: View {
  static let liveCount = Locked(0)

  private final class Token {
    init() { liveCount.withLock { $0 += 1 } }
    deinit { liveCount.withLock { $0 -= 1 } }
  }

  private struct Failure: Error {}

  @Environment(\.greeting) private var greeting
  @Environment(\.clock) private var clock
  @State private var token: Token?

  var body: some View {
    p { token == nil ? "waiting" : greeting }
      .task {
        token = Token()
        try await clock.sleep(for: .seconds(86_400))
      }
    button(.id("throw")) { "Throw" }.on(.click) { throw Failure() }
    Tally(id: "tally")
  }
}
