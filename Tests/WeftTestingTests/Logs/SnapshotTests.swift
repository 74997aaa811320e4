import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

/// Causes every kind of operation that a page can.
private struct Busy: View {
  @Environment(\.clock) var clock
  @State var rows = ["a", "b", "c", "d"]
  @State var text = ""

  var body: some View {
    input(.value(text), .title("\"\\\n\t😀/"), .hidden(false)).on(.input) { text = $0.value }
    ul(.class("typed", if: !text.isEmpty)) {
      ForEach(rows, id: \.self) { row in
        li(.class("late", if: row > "c")) {
          ForEach(0..<row.count) { _ in b { row } }
        }
      }
    }
    .navigationTitle(text)
    .head { meta(.name(text)) }
    button { "Mix" }.on(.click) {
      rows = ["c", "d", "ee", "f", "a", "b"]
      try await clock.sleep(for: .seconds(1))
      rows = ["b", "c", "d"]
      throw Mishap()
    }
  }
}

@Suite(.hidesExpectedFailures) struct SnapshotTests {
  private let folder = ScratchFolder()

  private func log(step: Int = 1) async throws -> PatchLog {
    let page = try await TestPage { Tally(step: step) }
    try await page.click(button: "Add")
    return try page.log
  }

  /// The problem that checking `log` finds, if any.
  private func check(_ log: PatchLog, _ variables: [String: String] = [:]) throws -> String? {
    do {
      try Snapshot(file: folder.file("visit.jsonl"), variables: variables).check(log)
      return nil
    } catch let problem as Problem {
      return problem.message.replacing(folder.file("visit.jsonl").path, with: "FILE")
    }
  }

  private func exercise(_ page: TestPage) async throws {
    page.allowsErrors = true
    try await page.type("\u{1}é\u{2028}", into: "input")
    try await page.click(button: "Mix")
    try await page.advanceClock(by: .seconds(1))
  }

  /// Another process, with another hash seed, wrote the file.
  @Test func matchesACommittedSnapshot() async throws {
    let page = try await TestPage { Busy() }
    try await exercise(page)
    try page.expectPatchLog(matches: "busy")
  }

  @Test func aLogHoldsTheBytesOfTheWire() async throws {
    let page = try await TestPage { Busy() }
    page.link.hold(.frames)
    try await exercise(page)
    page.link.release(.frames)
    let wire = page.link.take(.frames)
    let logged = try page.log.entries.filter { $0.frame != nil }.dropFirst()
    #expect(wire.count >= 3)
    #expect(logged.map { Array($0.bytes.drop { $0 != UInt8(ascii: "[") }.dropLast(2)) } == wire)
  }

  @Test func aMismatchReadsAsOperationsAndSaysHowToRecord() async throws {
    #expect(try check(await log()) == nil)
    #expect(try check(await log(), ["CI": "true"]) == nil)
    #expect(
      try check(await log(step: 2), ["WEFT_RECORD": "0"]) == """
        The run differs from FILE (- snapshot, + this run):
              set the title to ""
          0.000 s  click on button "Add" → Tally@click
            step 1
        -     set text in output#count to "1"
        +     set text in output#count to "2"
        If that is intended, the snapshot is out of date. To record it, run the test with \
        WEFT_RECORD=1 and commit the file.
        """)
  }

  @Test func aMissingSnapshotFailsUnderCI() async throws {
    #expect(try check(await log(), ["CI": "1"])?.hasPrefix("The snapshot FILE is missing.") == true)
    #expect(!FileManager.default.fileExists(atPath: folder.file("visit.jsonl").path))
  }

  @Test func recordsAnewOnRequest() async throws {
    #expect(try check(await log()) == nil)
    let changed = try await log(step: 2)
    #expect(try check(changed, ["WEFT_RECORD": "1", "CI": "1"]) == nil)
    #expect(try Data(contentsOf: folder.file("visit.jsonl")) == Data(changed.bytes))
  }

  @Test func aDamagedSnapshotNamesItsLine() async throws {
    let log = try await log()
    _ = try folder.save(log.bytes + "<<<<<<< HEAD\n".utf8)
    #expect(try check(log)?.hasPrefix("FILE:5: the line is not valid JSON\nTo record") == true)
  }

  @Test(.disabled(if: ProcessInfo.processInfo.environment["WEFT_RECORD"] != nil))
  func aMismatchFailsAtTheCallersLine() async throws {
    let path = try folder.save(await log().bytes)
    let page = try await TestPage { Tally() }
    let message = await failure {
      try page.expectPatchLog(matches: path)
    }
    #expect(message.contains("- 0.000 s  click on button"))
  }
}
