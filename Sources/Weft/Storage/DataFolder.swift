import WeftFoundation
import WeftLibC

/// The folder of `--data-dir`.
struct DataFolder {
  let path: String

  /// By default each app has a folder of its own, so two that start in one place share nothing.
  init(given: String?, for app: Any.Type) throws(UsageError) {
    guard let given else {
      path = ".weft/\(app)"
      return
    }
    guard given.trimmedUnlessBlank != nil else {
      throw UsageError(description: "--data-dir needs the name of a folder.")
    }
    // A shell leaves the tilde in `--data-dir=~/shop`.
    let home = given.hasPrefix("~/") ? getenv("HOME").map { String(cString: $0) } : nil
    path = home.map { $0 + given.dropFirst() } ?? given
  }

  var databasePath: String { path + "/sessions.sqlite" }

  /// Makes the folder if it is missing: for this user alone, and out of git's sight.
  func make() throws {
    guard access(path, F_OK) != 0 else { return }
    for end in path.indices.dropFirst() where path[end] == "/" {
      mkdir(String(path[..<end]), 0o700)
    }
    guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw failure("make", path) }
    try? Data("*\n".utf8).write(to: URL(filePath: path + "/.gitignore"))
  }

  /// Whether the folder or its database can never be written, as opposed to lacking room for now.
  var isOutOfReach: Bool {
    let exists = access(path, F_OK) == 0 || mkdir(path, 0o700) == 0
    guard exists else { return errno != ENOSPC && errno != EDQUOT }
    let needs: [String: Int32] = [path: W_OK, databasePath: W_OK, "\(path)/secret": R_OK]
    return needs.contains { access($0.key, $0.value) != 0 && errno != ENOENT }
  }

  /// The folder's secret, which becomes `new` if it has none. Processes that start together take
  /// turns, so only the first writes one.
  func secret(orElse new: String = randomSecret()) throws -> String {
    try make()
    let folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard folder >= 0 else { throw failure("open", path) }
    defer { close(folder) }
    flock(folder, LOCK_EX)

    let file = path + "/secret"
    if access(file, F_OK) == 0 {
      guard let data = FileManager.default.contents(atPath: file) else {
        throw failure("read", file)
      }
      if let secret = String(decoding: data, as: UTF8.self).trimmedUnlessBlank { return secret }
    }
    try replace(file, with: new + "\n")
    fsync(folder)
    return new
  }

  static func randomSecret() -> String { Base64URL.encode(SecureRandom.bytes(32)) }

  /// After a crash the file is whole, or as it was.
  private func replace(_ file: String, with text: String) throws {
    let draft = file + ".draft"
    unlink(draft)
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw failure("write", file) }
    defer { close(descriptor) }
    guard write(descriptor, text, text.utf8.count) == text.utf8.count, fsync(descriptor) == 0,
      rename(draft, file) == 0
    else { throw failure("write", file) }
  }

  private func failure(_ action: String, _ path: String) -> FileError {
    FileError(cannot: action, path, because: String(cString: strerror(errno)))
  }
}
