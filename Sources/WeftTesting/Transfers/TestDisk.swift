import Foundation

/// The files of a test's transfers. They are real, since an app may hand their paths to any code.
package struct TestDisk: FileSystem {
  package init() {}

  package func makeTemporaryFile() throws -> String {
    let path = FileManager.default.temporaryDirectory.appending(path: "weft-test-\(UUID())").path
    let isMade = FileManager.default.createFile(
      atPath: path, contents: nil, attributes: [.posixPermissions: 0o600])
    guard isMade else { throw FileError(cannot: "write", path, because: "it cannot be created") }
    return path
  }

  package func write(_ bytes: ArraySlice<UInt8>, at offset: Int, toFile path: String) throws {
    let file = try FileHandle(forWritingTo: URL(filePath: path))
    defer { try? file.close() }
    try file.seek(toOffset: UInt64(offset))
    try file.write(contentsOf: bytes.withUnsafeBytes { Data($0) })
  }

  package func contents(ofFile path: String) throws -> FileRegion {
    guard let data = FileManager.default.contents(atPath: path) else {
      throw FileError(cannot: "read", path, because: "no readable file is there")
    }
    return FileRegion(range: 0..<data.count) { Array(data[$0]) }
  }

  package func keepTemporaryFile(_ path: String, at destination: String) throws {
    try FileManager.default.moveItem(atPath: path, toPath: destination)
  }

  package func removeTemporaryFile(_ path: String) {
    try? FileManager.default.removeItem(atPath: path)
  }
}
