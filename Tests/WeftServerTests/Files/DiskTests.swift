import Foundation
import Testing

@testable import WeftServer

@Suite struct DiskTests {
  @Test func uploadsTogetherHaveALimit() throws {
    let disk = Disk(sizeLimit: 3)
    defer { disk.close() }
    let (first, second) = try (disk.makeTemporaryFile(), disk.makeTemporaryFile())
    try disk.write([1, 2], at: 0, toFile: first)
    #expect(throws: FileError.self) { try disk.write([1, 2], at: 0, toFile: second) }
    #expect(try disk.contents(ofFile: first).read(0..<2) == [1, 2])
    disk.removeTemporaryFile(first)
    try disk.write([1, 2, 3], at: 0, toFile: second)
  }

  #if os(Linux)
    @Test func onlyTheFilesOfAProcessThatHasGoneAreSweptAway() throws {
      let folder = NSTemporaryDirectory() + "weft-disk-\(UUID())"
      try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: false)
      defer { try? FileManager.default.removeItem(atPath: folder) }
      let living = Disk(folder: folder)
      let paths = try [living.makeTemporaryFile(), Disk(folder: folder).makeTemporaryFile()]
      Disk(folder: folder).sweep()
      #expect(paths.map(FileManager.default.fileExists) == [true, false])
      living.close()
    }
  #endif

  @Test func closingRemovesOnlyWhatWasNotKept() throws {
    let disk = Disk()
    let (first, second) = try (disk.makeTemporaryFile(), disk.makeTemporaryFile())
    let kept = first + ".kept"
    defer { try? FileManager.default.removeItem(atPath: kept) }
    try disk.write([1, 2], at: 0, toFile: first)
    try disk.write([0, 3].dropFirst(), at: 2, toFile: first)
    try disk.keepTemporaryFile(first, at: kept)
    #expect(throws: (any Error).self) { try disk.keepTemporaryFile(second, at: kept) }

    disk.close()
    #expect(!FileManager.default.fileExists(atPath: second))
    #expect(try disk.contents(ofFile: kept).read(0..<3) == [1, 2, 3])
    #expect(throws: (any Error).self) { try disk.makeTemporaryFile() }
  }
}
