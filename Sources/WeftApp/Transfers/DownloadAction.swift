/// Has the visitor's browser save a file, while the page stays as it is.
///
/// ```swift
/// @Environment(\.download) var download
/// …
/// button { "Export" }.on(.click) { download("orders.csv", text: csv) }
/// ```
///
/// The name's extension decides the media type.
public struct DownloadAction {
  fileprivate weak var bridge: BrowserBridge?
  fileprivate weak var visitor: Visitor?
  fileprivate let clock: EnvironmentClock

  /// Offers text, as UTF-8.
  public func callAsFunction(_ name: String, text: String) {
    offer(name, .bytes(Array(text.utf8)))
  }

  /// Offers bytes.
  public func callAsFunction(_ name: String, bytes: some Sequence<UInt8>) {
    offer(name, .bytes(Array(bytes)))
  }

  /// Streams a file from disk. It is opened when the browser asks, and a failure is reported then.
  public func callAsFunction(_ name: String, contentsOfFile path: String) {
    offer(name, .file(path: path))
  }

  /// Streams an uploaded file back, under its own name.
  public func callAsFunction(_ file: UploadedFile) {
    offer(file.name, .upload(file))
  }

  private func offer(_ name: String, _ content: DownloadOffer.Content) {
    let offer = DownloadOffer(name: FileName.cleaning(name), content: content)
    Transfers.reserve(offer.address, for: visitor)
    bridge?.service(DownloadService.self)?.add(offer, clock: clock)
  }
}

extension EnvironmentValues {
  /// Offers a file to the visitor. Call it from a handler or a task.
  public var download: DownloadAction {
    DownloadAction(bridge: bridge, visitor: navigator?.visitor, clock: clock)
  }
}

/// Keeps a page's offers until they expire or the page closes.
private final class DownloadService: PageService {
  private static let lifetime = Duration.seconds(60)
  /// A client that asks for downloads and fetches none must not pile them up.
  private static let capacity = 32

  private weak var bridge: BrowserBridge?
  /// The offers that have not expired, oldest first.
  private var offers: [(offer: DownloadOffer, timer: Task<Void, Never>)] = []

  init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
  }

  func add(_ offer: DownloadOffer, clock: EnvironmentClock) {
    guard let bridge, let tree = bridge.tree else { return }
    if offers.count == Self.capacity { offers.removeFirst().timer.cancel() }
    // A fetch leaves the timer running: it is in no log, so a replay could not follow it.
    let timer = tree.startTimer(for: Self.lifetime, on: clock) {
      [weak self, address = offer.address] in
      self?.offers.removeAll { $0.offer.address == address }
    }
    offers.append((offer, timer))
    let address = bridge.prefix.added(to: offer.address)
    bridge.send(TransferNames.download, [address, offer.name], in: "download")
  }

  func close() {
    for (_, timer) in offers { timer.cancel() }
    offers = []
  }
}

extension Response {
  /// A file that the browser saves and never shows, so it may be one that a visitor uploaded.
  ///
  /// The name can be any text, and its extension decides the media type.
  public static func download(_ name: String, bytes: [UInt8]) -> Response {
    Response(headers: .download(named: FileName.cleaning(name)), body: bytes)
  }

  /// A file that the browser saves, and that is sent as `write` produces it.
  public static func download(
    _ name: String, streaming write: @escaping @Sendable (ResponseWriter) async throws -> Void
  ) -> Response {
    Response(headers: .download(named: FileName.cleaning(name)), streaming: write)
  }
}

extension HTTPHeaders {
  static func download(named name: String) -> HTTPHeaders {
    [
      "Content-Type": MediaType.ofFile(named: name),
      "Content-Disposition": ContentDisposition.attachment(named: name),
      "X-Content-Type-Options": "nosniff",
      // Compressing a large file would hold up the event loop.
      "Cache-Control": "no-store, no-transform",
    ]
  }
}
