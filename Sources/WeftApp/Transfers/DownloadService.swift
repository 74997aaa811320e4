/// Keeps a page's offers until they expire or the page closes.
final class DownloadService: PageService {
  private static let lifetime = Duration.seconds(60)
  /// A client that asks for downloads and fetches none must not pile them up.
  private static let capacity = 32

  private weak var bridge: BrowserBridge?
  /// Oldest first.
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
    Transfers.reserve(offer.address, for: bridge)
    let address = bridge.prefix.added(to: offer.address)
    bridge.send(TransferNames.download, [address, offer.name], in: "download")
  }

  func close() {
    for (_, timer) in offers { timer.cancel() }
    offers = []
  }
}
