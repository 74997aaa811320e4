import Testing
import Weft

@testable import WeftInspector
@testable import WeftTesting

/// The shop on an event loop with no sockets, so that a test can claim to be any peer.
final class InspectedShop: Sendable {
  /// Tells whether the server's first word is a frame.
  private struct Peer: SocketPeer {
    let isLive = Completion<Bool>()

    func send(_ text: String) { isLive.finish(with: true) }
    func close(code: UInt16, reason: String) { isLive.finish(with: false) }
  }

  let inspector: Inspector
  private let loop: EventLoop
  private let host: AppHost

  init(isOn: Bool = true, limits: WeftInspector.Limits = .init()) throws {
    let inspector = Inspector(limits: limits)
    let running = try RunningApp(
      Shop(), environment: AppEnvironment(), debuggers: isOn ? [inspector] : [],
      localRoutes: { isOn ? inspector.routes(showingStepsIn: $0) : nil }, log: { Issue.record($0) })
    self.inspector = inspector
    loop = try EventLoop()
    host = AppHost(running, on: [loop], files: TestDisk())
  }

  deinit {
    Task { [loop, host] in
      await host.endTabs()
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
    return await host.respond(to: request)
  }

  /// Mounts afresh, as a socket with an unknown token does, and goes live. Nil if that is refused.
  func connect(
    to target: String, from peer: String? = "127.0.0.1",
    headers: HTTPHeaders = ["Host": "localhost:8080"]
  ) async -> HostedSocket? {
    guard let upgrade = try? Request(target: TabSocket.path, headers: headers, clientAddress: peer)
    else { return nil }
    let hello = ClientMessage.Hello(
      token: "", target: target, isAdopted: false, digest: "",
      script: ClientScript.name(for: .plain), tab: "\(UInt64.random(in: 0 ... .max))")
    let browser = Peer()
    let socket = host.accept(upgrade, peer: browser)
    socket.receive(String(decoding: hello.bytes, as: UTF8.self))
    return await browser.isLive.wait() == true ? socket : nil
  }

  /// Clicks the shelf's button, which is its first node.
  func click(in tab: HostedSocket, eventNumber: Int) async {
    tab.receive("[\(eventNumber),1,1,\"click\"]")
    await loop.perform {}
  }

  func close(_ tab: HostedSocket) async {
    tab.receive(#"["bye"]"#)
    tab.closed()
    await loop.perform {}
  }

  /// Waits until the inspector's list of tabs meets `condition`.
  func listings(where condition: ([Listing]) -> Bool) async -> [Listing] {
    for await _ in inspector.library.changes {
      let listings = inspector.library.listings
      if condition(listings) { return listings }
    }
    return []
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
