/// The files that transfers need, which a server or a test supplies. Every call blocks.
package protocol FileSystem: Sendable {
  /// Makes an empty file that only this user can read, and returns its path.
  func makeTemporaryFile() throws -> String

  func write(_ bytes: ArraySlice<UInt8>, at offset: Int, toFile path: String) throws

  /// All of a file. It stays readable even if the file is then removed.
  func contents(ofFile path: String) throws -> FileRegion

  /// Gives a temporary file a lasting place, where nothing may be yet.
  func keepTemporaryFile(_ path: String, at destination: String) throws

  func removeTemporaryFile(_ path: String)
}

/// A file of a transfer could not be used.
package struct FileError: Error, CustomStringConvertible {
  package let description: String

  package init(cannot action: String, _ path: String, because cause: some CustomStringConvertible) {
    description = "Cannot \(action) \(path): \(cause)."
  }
}
