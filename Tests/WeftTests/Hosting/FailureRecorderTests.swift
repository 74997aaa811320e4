import Foundation
import Testing
import Weft

@testable import WeftApp

struct FailureRecorderTests {
  private let folder = URL.temporaryDirectory.appending(path: "weft-\(UUID())").path
  private let lines = Locked<[String]>([])

  private func record(_ identities: [String], sizeLimit: Int = 1 << 20) async -> FailureRecorder {
    let log = Log(level: .info) { [lines] entry in lines.withLock { $0.append(entry.message) } }
    let recorder = FailureRecorder(folder: folder, sizeLimit: sizeLimit, log: log)
    for identity in identities {
      recorder.record(
        TabFailure(identity: identity) {
          PatchLog(url: String(repeating: "/", count: 1000), start: 0)
        })
      await recorder.finish()
    }
    return recorder
  }

  @Test func repeatsMakeOnePrivateFileThatTheLogNames() async throws {
    defer { try? FileManager.default.removeItem(atPath: folder) }
    _ = await record(["A", "A"])
    let files = await record(["A"]).files
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder).count == 1)
    let path = try #require(files.first).path
    #expect(lines.withLock { $0 } == Array(repeating: "A is recorded in \(path)", count: 2))
    #expect(
      try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600)
  }

  @Test func olderFailuresMakeRoomAndOtherFilesStay() async throws {
    defer { try? FileManager.default.removeItem(atPath: folder) }
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    try Data(count: 5000).write(to: URL(filePath: folder + "/mine.jsonl"))
    let files = await record(["A", "B", "C", "D"], sizeLimit: 2500).files
    #expect(files.count == 2)
    #expect(
      files.contains { file in lines.withLock { $0.last == "D is recorded in \(file.path)" } })
    #expect(FileManager.default.fileExists(atPath: folder + "/mine.jsonl"))
  }
}
