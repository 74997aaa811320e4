/// The uploads and downloads of a page under test.
final class TestTransfers: TestFeature {
  private struct Outgoing {
    let bytes: [UInt8]
    /// How many of the bytes to send for the time being.
    var allowed: Int
    var sent = 0
    var address: String?
  }

  /// In a replay: the contents of the files that the log only names.
  @TaskLocal static var standIns: [TestFile] = []
  private static let sliceSize = 1 << 20

  private(set) var downloads: [TestFile] = []
  private unowned let client: TestClient
  private var lastKey = 0
  private var outgoing: [Int: Outgoing] = [:]
  private var requests: [(Request, finish: (Response) -> Void)] = []

  init(client: TestClient) {
    self.client = client
  }

  /// Returns the HTTP requests to make, each with what to do with its answer.
  func takeRequests() -> [(Request, finish: (Response) -> Void)] {
    exchange(&requests, with: [])
  }

  func announce(_ files: [TestFile], on element: HTMLNode, upTo share: Double) {
    guard let id = client.dom.id(of: element) else { return }
    let values = files.flatMap { file in
      lastKey += 1
      let allowed = Int(Double(file.bytes.count) * share)
      outgoing[lastKey] = Outgoing(bytes: file.bytes, allowed: allowed)
      return ["\(lastKey)", file.name, file.type, "\(file.bytes.count)"]
    }
    client.post(TransferNames.filesEvent, values: values, to: id)
  }

  func resume() throws {
    for (key, file) in outgoing.sorted(by: { $0.key < $1.key }) {
      outgoing[key]?.allowed = file.bytes.count
      try send(key)
    }
  }

  func interrupt() {
    for key in outgoing.keys.sorted() { report("interrupted", of: key) }
  }

  func frameApplied(_ frame: Frame) {
    guard case .epoch = frame.operations.first else { return }
    for (key, file) in outgoing.sorted(by: { $0.key < $1.key }) { report("\(file.sent)", of: key) }
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {
    switch (command, arguments.first.flatMap { Int($0) }) {
    case (TransferNames.startUpload, let key?):
      lastKey = max(lastKey, key)
      guard outgoing[key] != nil else {
        return try sendStandIn(to: arguments[1], name: arguments[2], size: Int(arguments[3]) ?? 0)
      }
      outgoing[key]?.address = arguments[1]
      try send(key)
    case (TransferNames.endUpload, let key?):
      outgoing[key] = nil
    case (TransferNames.download, _):
      try fetch(arguments[0], as: arguments[1])
    default:
      break
    }
  }

  private func send(_ key: Int) throws {
    guard let file = outgoing[key], let address = file.address,
      file.allowed > file.sent || file.bytes.isEmpty
    else { return }
    outgoing[key]?.sent = file.allowed
    try put(Array(file.bytes[file.sent..<file.allowed]), at: file.sent, to: address) { [self] in
      report($0.status == .noContent ? "\(file.allowed)" : "interrupted", of: key)
    }
  }

  /// Sends every byte at once. The page shows only what the log's events go on to report.
  private func sendStandIn(to address: String, name: String, size: Int) throws {
    let named = Self.standIns.filter { $0.name == name }
    if let file = named.first(where: { $0.bytes.count == size }) {
      try put(file.bytes, at: 0, to: address)
    } else if let file = named.first {
      throw Problem("The recorded \(name) has \(size) bytes, and the test's \(file.bytes.count).")
    } else {
      for offset in stride(from: 0, through: size, by: Self.sliceSize) {
        let zeros = [UInt8](repeating: 0, count: min(Self.sliceSize, size - offset))
        try put(zeros, at: offset, to: address)
      }
    }
  }

  private func put(
    _ bytes: [UInt8], at offset: Int, to address: String,
    then finish: @escaping (Response) -> Void = { _ in }
  ) throws {
    let request = try Request(
      method: .put, target: "\(address)?offset=\(offset)", headers: client.navigation.tab.headers,
      body: bytes)
    requests.append((request, finish))
  }

  private func fetch(_ address: String, as name: String) throws {
    func save(_ response: Response) {
      guard response.status == .ok else { return }
      let type = response.headers["Content-Type"]
      downloads.append(TestFile(name: name, bytes: response.body, type: type))
    }
    requests.append((try Request(target: address, headers: client.navigation.tab.headers), save))
  }

  private func report(_ status: String, of key: Int) {
    client.post(TransferNames.progressEvent, values: ["\(key)", status], to: 0)
  }
}
