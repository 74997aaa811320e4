/// Follows a page's uploads from their announcement to their end.
///
/// Bytes arrive over HTTP and change no view. Only the client's reports do, once they are checked
/// against those bytes, so a patch log holds every cause.
final class UploadService: PageService {
  private struct Active {
    let key: Int
    let list: Binding<[Upload]>
    var waiters: [CheckedContinuation<Void, Never>] = []
  }

  static let module = "upload"
  /// How many refusals one choice of files can add to a list.
  private static let mostRefusals = 100

  private weak var bridge: BrowserBridge?
  private var lastID = 0
  /// The uploads that are under way, by id.
  private var active: [Int: Active] = [:]
  private var observers: [UploadObserver] = []
  /// The files that anything still holds. A dead tab never lets go of them.
  private var files: [() -> UploadedFile?] = []
  private let owner: (any WorkOwner)?

  init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
    owner = tree.owner
    owner?.setCleanup(for: self) { [weak self] in
      for file in self?.files ?? [] { file()?.discard() }
    }
    tree.pageHandlers[TransferNames.progressEvent] = { [weak self] in try self?.report($0) }
  }

  func close() {
    for id in active.keys { end(id) }
    observers = []
    owner?.setCleanup(for: self, to: nil)
  }

  func add(_ observer: UploadObserver) {
    observers.removeAll { $0.handler == nil }
    if !observers.contains(where: { $0 === observer }) { observers.append(observer) }
  }

  func add(
    _ files: [AnnouncedFile], to list: Binding<[Upload]>, limits: UploadLimits,
    from visitor: Visitor?
  ) {
    for id in active.keys.sorted() where upload(id) == nil { end(id) }
    list.wrappedValue.removeAll { $0.failure != nil }
    var replaced = limits.maxCount == 1 ? list.wrappedValue.first : nil
    var (count, refusals) = (replaced == nil ? list.wrappedValue.count : 0, 0)

    for file in files {
      lastID += 1
      var upload = Upload(
        id: lastID, name: file.name, type: file.type, size: file.size, list: list, service: self)
      if let refusal = limits.refusal(of: file, joining: count) {
        send(TransferNames.endUpload, key: file.key)
        refusals += 1
        guard refusals <= Self.mostRefusals else { continue }
        upload.state = .failed(refusal)
      } else {
        replaced.take()?.remove()
        count += 1
        let destination = UploadedFile(name: file.name, type: file.type, size: file.size)
        Transfers.reserve(destination.address, for: visitor)
        upload.destination = destination
        self.files.removeAll { $0() == nil }
        self.files.append { [weak destination] in destination }
        active[upload.id] = Active(key: file.key, list: list)
        start(destination, key: file.key)
      }
      list.wrappedValue.append(upload)
    }
  }

  /// Takes no more bytes for an upload, and lets the client forget it.
  func end(_ id: Int) {
    if let address = upload(id)?.destination?.address { Transfers.revoke(address) }
    guard let ended = active.removeValue(forKey: id) else { return }
    send(TransferNames.endUpload, key: ended.key)
    for waiter in ended.waiters { waiter.resume() }
  }

  /// Waits for the uploads of a list that are under way, and returns whether all of them arrived.
  func finish(_ list: Binding<[Upload]>) async -> Bool {
    while let id = list.wrappedValue.first(where: { active[$0.id] != nil })?.id {
      await withCheckedContinuation { active[id]?.waiters.append($0) }
      guard list.wrappedValue.contains(where: { $0.id == id && $0.state == .done }) else {
        return false
      }
    }
    return true
  }

  private func report(_ values: [String]) throws(MalformedEvent) -> (() async -> Void)? {
    guard values.count == 2, let key = Int(values[0]) else { throw MalformedEvent() }
    guard let id = active.first(where: { $0.value.key == key })?.key else { return nil }
    guard var upload = upload(id), let file = upload.destination else {
      end(id)
      return nil
    }

    switch (Int(values[1]), file.receivedCount) {
    case (0, nil):
      // The client asks again after a rebuild, as the frame with the address may have been lost.
      start(file, key: key)
    case (file.size.bytes, file.size.bytes):
      upload.state = .done
      upload.progress = 1
    case (let sent?, let received?) where (0...received).contains(sent):
      upload.progress = Double(sent) / Double(file.size.bytes)
    default:
      let reasons: [String: UploadFailure] = ["unreadable": .unreadable, "notStored": .notStored]
      upload.state = .failed(reasons[values[1]] ?? .interrupted)
      upload.destination = nil
    }
    if upload.state != .uploading { end(id) }
    upload.list.wrappedValue = upload.list.wrappedValue.map { $0.id == id ? upload : $0 }

    let work = observers.compactMap { $0.work(for: upload) }
    guard !work.isEmpty else { return nil }
    return { for run in work { await run() } }
  }

  /// An upload that is under way, unless its view has gone.
  private func upload(_ id: Int) -> Upload? {
    active[id]?.list.wrappedValue.first { $0.id == id }
  }

  private func start(_ file: UploadedFile, key: Int) {
    guard let address = bridge?.prefix.added(to: file.address) else { return }
    send(TransferNames.startUpload, key: key, [address, file.name, "\(file.size.bytes)"])
  }

  private func send(_ command: String, key: Int, _ arguments: [String] = []) {
    bridge?.send(command, ["\(key)"] + arguments, in: Self.module)
  }
}
