import Foundation
import Testing

@testable import WeftServer

@Suite struct DiskTests {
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
