import Testing
import Weft
import WeftTesting

@testable import WeftInspector

/// The shop on an event loop with no sockets, so that a test can claim to be any peer.
final class InspectedShop: Sendable {
  private final class SilentLink: SessionLink {
    func send(frame: [UInt8]) {}
    func refuse(_ violation: ProtocolViolation) { Issue.record("Refused: \(violation)") }
  }

  let inspector: Inspector
  private let loop: EventLoop
  private let host: Confined<PageHost>

  init(isOn: Bool = true, limits: WeftInspector.Limits = .init()) throws {
    let inspector = Inspector(limits: limits)
    let running = RunningApp(
      Shop(), environment: AppEnvironment(), debuggers: isOn ? [inspector] : [],
      localRoutes: { isOn ? inspector.routes(showingStepsIn: $0) : nil }, log: { Issue.record($0) })
    self.inspector = inspector
    loop = try EventLoop()
    host = Confined(PageHost(running, scheduler: loop))
  }

  deinit {
    Task { [loop, host] in
      await loop.perform { host.value.stop() }
      await loop.stop()
    }
  }

  func respond(
    to target: String, from peer: String? = "127.0.0.1",
    headers: HTTPHeaders = ["Host": "localhost:8080"], posting body: [UInt8]? = nil,
    isSecure: Bool = false
  ) async throws -> Response {
    let request = try Request(
      method: body == nil ? .get : .post, target: target, headers: headers, body: body ?? [],
      clientAddress: peer, isSecure: isSecure)
    return await onLoop { await $0.respond(to: request) }
  }

  /// Mounts afresh, as a socket with an unknown token does, and goes live. Nil if that is refused.
  func connect(
    to target: String, from peer: String? = "127.0.0.1",
    headers: HTTPHeaders = ["Host": "localhost:8080"]
  ) async -> Confined<Session>? {
    await onLoop { host in
      let hello = ClientMessage.Hello(
        token: "", target: target, isAdopted: false, digest: "",
        script: ClientScript.name(for: .plain), tab: "\(UInt64.random(in: 0 ... .max))")
      let mounted = try? await host.session(for: hello, headers: headers, clientAddress: peer)
      guard let (session, origin) = mounted else { return nil }
      session.connect(SilentLink(), hello: hello, origin: origin)
      return Confined(session)
    }
  }

  /// Clicks the shelf's button, which is its first node.
  func click(in tab: Confined<Session>, eventNumber: Int) async {
    await loop.perform { tab.value.receive(Array("[\(eventNumber),1,1,\"click\"]".utf8)) }
  }

  func close(_ tab: Confined<Session>) async {
    await loop.perform { tab.value.close() }
  }

  /// Waits until the inspector's list of tabs meets `condition`.
  func listings(where condition: ([Listing]) -> Bool) async -> [Listing] {
    for await _ in inspector.library.changes {
      let listings = inspector.library.listings
      if condition(listings) { return listings }
    }
    return []
  }

  private func onLoop<Value: Sendable>(
    _ work: @escaping @Sendable (PageHost) async -> Value
  ) async -> Value {
    await Task(executorPreference: loop) { [host] in await work(host.value) }.value
  }
}

extension Response {
  var bodyText: String { String(decoding: body, as: UTF8.self) }
}

extension TestPage {
  /// The inspector's page, on a clock that never makes it wait for its next refresh.
  convenience init(inspecting inspector: Inspector) async throws {
    let clock = EnvironmentClock(now: { .init(sinceOrigin: .zero) }, sleep: { _ in })
    try await self.init(
      environment: { $0.clock = clock }, content: { InspectorPage(library: inspector.library) })
  }

  /// Tabs are watched on the shared pool, where other tests can keep them waiting for long.
  func catchUp(
    line: UInt = #line, file: StaticString = #filePath, until condition: () throws -> Bool
  ) async throws {
    try await wait(timeout: .seconds(600), file: file, line: line, until: condition)
  }

  func texts(_ selector: String) throws -> [String] {
    try findAll(.css(selector)).map(\.text)
  }
}
