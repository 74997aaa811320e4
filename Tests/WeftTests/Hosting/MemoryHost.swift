import Foundation
import Testing
import Weft

/// A server with no sockets, written against the public API as one for Vapor would be.
enum MemoryHost {
  final class Loop: Scheduler, @unchecked Sendable {
    private let queue = DispatchQueue(label: "memory-host")
    private let key = DispatchSpecificKey<Bool>()

    init() { queue.setSpecific(key: key, value: true) }

    var isCurrent: Bool { DispatchQueue.getSpecific(key: key) == true }

    func schedule(_ work: @escaping @Sendable () -> Void) { queue.async(execute: work) }
  }

  /// Hosts `app` on two loops. Runs that name the same `folder` share their saved state.
  static func run(_ app: some App, in folder: URL? = nil, serve: (AppHost) async throws -> Void)
    async throws
  {
    let data = folder ?? URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { if folder == nil { try? FileManager.default.removeItem(at: data) } }
    try await app.host(on: [Loop(), Loop()], dataFolder: data.path, serve: serve)
  }
}

/// A browser tab that speaks the wire protocol to an ``AppHost``.
final class MemoryTab {
  private struct Peer: SocketPeer {
    let output: AsyncStream<String>.Continuation

    func send(_ text: String) { output.yield(text) }

    func close(code: UInt16, reason: String) {
      output.yield("closed \(code) \(reason)")
      output.finish()
    }
  }

  let html: String
  private let path: String
  private var headers: HTTPHeaders = ["Host": "shop.test", "Origin": "http://shop.test"]
  private var socket: HostedSocket?
  private var input: AsyncStream<String>.Iterator?
  private var attempt = 0

  init(_ path: String, on host: AppHost) async throws {
    let response = await host.respond(to: try Request(target: path, headers: headers))
    self.path = path
    html = String(decoding: response.body, as: UTF8.self)
    headers["Cookie"] = response.headers.values(for: "Set-Cookie")
      .map { $0.prefix { $0 != ";" } }.joined(separator: "; ")
  }

  /// A tab that has been live, from what ``stored`` gave.
  init(from stored: Data) throws {
    let fields = try JSONDecoder().decode([String].self, from: stored)
    (path, html, attempt) = (fields[0], fields[1], 1)
    headers["Cookie"] = fields[2]
  }

  var stored: Data {
    get throws { try JSONEncoder().encode([path, html, headers["Cookie"] ?? ""]) }
  }

  /// Opens a socket and returns the first answer. `place` is the epoch, last frame and last event.
  @discardableResult
  func connect(to host: AppHost, from place: [Int] = [0, 0, 0], origin: String? = nil)
    async throws -> String?
  {
    let found = try #require(html.firstMatch(of: /data-token="([^"]+)" data-digest="([^"]+)"/))
    let (stream, output) = AsyncStream<String>.makeStream()
    var upgrade = try Request(target: "/_weft/socket", headers: headers)
    if let origin { upgrade.headers["Origin"] = origin }
    (socket, input) = (host.accept(upgrade, peer: Peer(output: output)), stream.makeAsyncIterator())
    attempt += 1
    let numbers = ([attempt] + place + [0]).map(String.init).joined(separator: ",")
    // A tab that an earlier release served comes back with this release's script.
    let script = ClientScript.name(for: .plain)
    send(
      #"["hello",1,"\#(found.1)","\#(path)",true,"\#(found.2)","\#(script)","tab","",\#(numbers)]"#)
    return await next()
  }

  func send(_ message: String) { socket?.receive(message) }

  func next() async -> String? { await input?.next() }

  func disconnect() { socket?.closed() }
}
