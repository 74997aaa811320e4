/// The browser's end of one socket to a test's server.
final class TestSocket {
  /// What a page's first paint, or an island's host, tells the client.
  struct Document {
    let token: String
    var digest = ""
    let script: String
    var path = TabSocket.path
  }

  /// Takes what the server sends. Only the test's scheduler calls it.
  private struct Peer: SocketPeer, @unchecked Sendable {
    weak var socket: TestSocket?

    func send(_ text: String) {
      socket?.hasAnswer = true
      socket?.link.put(Array(text.utf8), .frames)
    }

    func close(code: UInt16, reason: String) {
      socket?.hasAnswer = true
      socket?.closing = socket?.closing ?? (code, reason)
    }
  }

  /// Whether the server has answered the hello, or has closed the socket.
  private(set) var hasAnswer = false
  /// Why the server has closed the socket, if it has.
  private(set) var closing: (code: UInt16, reason: String)?
  private let link: TestLink
  private let scheduler: TestScheduler
  private var hosted: HostedSocket?

  init(to host: AppHost, on scheduler: TestScheduler, upgrade: Request, link: TestLink) {
    self.link = link
    self.scheduler = scheduler
    hosted = host.accept(upgrade, peer: Peer(socket: self))
  }

  /// Letting go of a socket closes it.
  deinit {
    scheduler.run { hosted?.closed() }
  }

  func send(_ message: [UInt8]) {
    scheduler.run { hosted?.receive(String(decoding: message, as: UTF8.self)) }
  }
}

extension TestSocket.Document {
  /// Reads the client's script tag. Returns nil for a response that is not a page.
  init?(in response: Response, under prefix: PathPrefix) {
    guard
      let start = response.body.firstRange(of: #"<script src="\#(prefix.path)/_weft/client."#.utf8),
      let end = response.body[start.upperBound...].firstIndex(of: UInt8(ascii: ">"))
    else { return nil }
    let tag = String(decoding: response.body[start.lowerBound..<end], as: UTF8.self)
    let words = tag.split(separator: "\"", omittingEmptySubsequences: false)
    func value(_ name: String) -> String? {
      zip(words, words.dropFirst()).first { $0.0.hasSuffix(" \(name)=") }.map { String($0.1) }
    }
    guard let token = value("data-token"), let source = value("src") else { return nil }
    self.init(
      token: token, digest: value("data-digest") ?? "",
      script: String(source.trimmingPrefix("\(prefix.path)/_weft/")))
  }
}
