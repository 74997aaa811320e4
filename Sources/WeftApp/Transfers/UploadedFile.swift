import Dispatch

/// A visitor's file on the server's disk.
///
/// Unless it is moved, the file is deleted when the last reference to this object goes. So keep
/// the object, and not just its path, for as long as you read the file.
public final class UploadedFile: Sendable {
  private struct Storage {
    let files: any FileSystem
    var path: String
    var count = 0
    var isTemporary = true
  }

  /// The name that the visitor's browser gave, without any folder. Do not trust it as a path.
  public let name: String
  /// The media type that the browser claimed, in lower case, such as `image/png`.
  public let type: String
  /// The size.
  public let size: FileSize

  let address = Transfers.makeAddress()
  /// This is nil until the first slice arrives.
  private let storage = Locked<Storage?>(nil)
  /// This lock is held during disk work, so that an event loop never waits for that on `storage`.
  private let disk = Locked(())

  init(name: String, type: String, size: FileSize) {
    self.name = name
    self.type = type
    self.size = size
    Transfers.grant(address, to: self)
  }

  deinit {
    discard()
  }

  /// Takes no more bytes, and deletes the file unless it has been moved.
  func discard() {
    Transfers.revoke(address)
    guard let stored, stored.isTemporary else { return }
    BlockingWork.submit(to: DispatchQueue(label: "weft.upload")) {
      stored.files.removeTemporaryFile(stored.path)
    }
  }

  /// Where the file is, for code that reads it by itself.
  public var path: String { stored?.path ?? "" }

  /// Reads the whole file into memory, away from the event loop.
  public func bytes() async throws -> [UInt8] {
    try await offload { [self] in
      let contents = try contents()
      guard let bytes = contents.read(contents.range) else {
        throw FileError(cannot: "read", path, because: "it has changed")
      }
      return bytes
    }
  }

  /// Moves the file to `destination` for good. Its folder must exist, and the file must not.
  public func move(to destination: String) async throws {
    try await offload { [self] in
      try disk.withLock { _ in
        guard var moved = stored else { return }
        try moved.files.keepTemporaryFile(moved.path, at: destination)
        moved.path = destination
        moved.isTemporary = false
        storage.withLock { $0 = moved }
      }
    }
  }

  /// How many bytes are on disk, or nil before the first slice.
  var receivedCount: Int? { stored?.count }

  /// Opens the file. It blocks.
  func contents() throws -> FileRegion {
    try disk.withLock { _ in
      guard let stored else { throw HTTPError.transferEnded }
      return try stored.files.contents(ofFile: stored.path)
    }
  }

  private var stored: Storage? { storage.withLock { $0 } }
}

extension UploadedFile: Transfer {
  func respond(to request: Request, files: any FileSystem) throws -> Response {
    guard request.method == .put else {
      return Response(status: .methodNotAllowed, headers: ["Allow": "PUT"])
    }
    let offset = try request.query("offset", as: Int.self) ?? 0
    try disk.withLock { _ in
      guard (0...(receivedCount ?? 0)).contains(offset) else {
        throw HTTPError(.conflict, "The slice does not follow the bytes that have arrived.")
      }
      guard request.body.count <= size.bytes - offset else {
        throw HTTPError(.contentTooLarge, "The file is larger than was announced.")
      }
      var current = try stored ?? Storage(files: files, path: files.makeTemporaryFile())
      defer { storage.withLock { $0 = current } }
      // A retry repeats bytes. Skipping them means that what an app has checked cannot change.
      let fresh = request.body.dropFirst(current.count - offset)
      guard !fresh.isEmpty else { return }
      try current.files.write(fresh, at: current.count, toFile: current.path)
      current.count += fresh.count
    }
    return Response(status: .noContent)
  }
}
