import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Inbox: View {
  @Uploads var uploads: [Upload]
  @State var seen: [String] = []
  var action: (UploadedFile) async throws -> String = { $0.path }

  init(_ uploads: Uploads = Uploads(maxCount: 3)) {
    _uploads = uploads
  }

  init(action: @escaping (UploadedFile) async throws -> String) {
    self.init()
    self.action = action
  }

  var body: some View {
    div(.id("zone")) { input().upload(to: $uploads) }
      .dropZone(for: $uploads)
      .onUpload(to: $uploads) { file in
        let result = try await action(file)
        seen.append(result)
      }
    ForEach(uploads) { upload in
      p { "\(upload.name): \(upload.failure?.description ?? "\(upload.progress)")" }
    }
    ForEach(seen, id: \.self) { text in output { text } }
    button { "Clear" }.on(.click) { $uploads.removeAll() }
  }
}

private struct Closable<Content: View>: View {
  let content: Content
  @State var isOpen = true

  var body: some View {
    if isOpen { content }
    button { "Toggle" }.on(.click) { isOpen.toggle() }
  }
}

private let notes = TestFile(name: "notes.txt", text: "warp")

private func exists(_ path: String) -> Bool { FileManager.default.fileExists(atPath: path) }

private func text(of file: UploadedFile) async throws -> String {
  String(decoding: try await file.bytes(), as: UTF8.self)
}

extension TestPage {
  fileprivate var rows: [String] { get throws { try findAll("p").map(\.text) } }
  fileprivate var results: [String] { get throws { try findAll("output").map(\.text) } }

  /// The address in the latest grant.
  fileprivate func address() throws -> String {
    let operations = try recording.notes.compactMap { try $0.entry().frame }.flatMap(\.operations)
    let addresses = operations.compactMap { operation -> String? in
      if case .command(_, "upload", let arguments) = operation { arguments[1] } else { nil }
    }
    return try #require(addresses.last)
  }

  fileprivate func put(_ text: String, at offset: Int) throws -> HTTPStatus {
    let request = try Request(
      method: .put, target: "\(address())?offset=\(offset)", headers: tab.headers,
      body: Array(text.utf8))
    return try Transfers.respond(to: request, files: TestDisk()).status
  }

  fileprivate func report(_ status: String) async throws {
    client.post("uploaded", values: ["1", status], to: 0)
    try await settle()
  }
}

@Suite(.hidesExpectedFailures) struct UploadTests {
  @Test func filesArriveByInputAndByDrop() async throws {
    let page = try await TestPage { Inbox { "\($0.type) \(try await text(of: $0))." } }
    try await page.upload(notes, to: "input")
    try await page.upload(TestFile(name: "empty.csv", text: ""), to: "#zone")
    #expect(try page.rows == ["notes.txt: 1.0", "empty.csv: 1.0"])
    #expect(try page.results == ["text/plain warp.", "text/csv ."])
  }

  @Test func refusedFilesSayWhyAndTheOthersGoOn() async throws {
    let page = try await TestPage {
      Inbox(Uploads(maxSize: .bytes(4), maxCount: 2, accept: ["Image/*", " CSV"]))
    }
    #expect(try page.find("input")["accept"] == "image/*,.csv")
    try await page.upload(
      TestFile(name: "a.Csv", text: "1234"), notes, TestFile(name: "b.png", text: "12345"),
      TestFile(name: "c", text: "1", type: "IMAGE/heic"), TestFile(name: "d.GIF", text: ""),
      to: "input")
    #expect(
      try page.rows == [
        "a.Csv: 1.0", "notes.txt: Only image and CSV files are accepted.",
        "b.png: This file is larger than 4 bytes.", "c: 1.0",
        "d.GIF: There is room for only 2 files.",
      ])
    try await page.upload(TestFile(name: "e.csv", text: ""), to: "input")
    #expect(try page.rows == ["a.Csv: 1.0", "c: 1.0", "e.csv: There is room for only 2 files."])
  }

  @Test func aSingleFileIsReplacedOnlyByOneThatIsAccepted() async throws {
    let page = try await TestPage { Inbox(Uploads(accept: [".txt"])) }
    try await page.upload(notes, to: "input")
    try await page.upload(TestFile(name: "a.png", text: ""), to: "input")
    #expect(try page.rows.first == "notes.txt: 1.0")
    try await page.upload(TestFile(name: "b.txt", text: ""), to: "input")
    #expect(try page.rows == ["b.txt: 1.0"])
    #expect(try page.results.map(exists) == [false, true])
  }

  @Test(arguments: [
    ("../../a.txt", "a.txt"), ("C:\\Users\\b.txt", "b.txt"), ("..", "file"),
    ("c\u{202E}gnp\r\n.exe", "cgnp.exe"),
    (String(repeating: "é", count: 300) + ".md", String(repeating: "é", count: 126) + ".md"),
  ])
  func aNameIsOnlyAName(given: String, shown: String) async throws {
    let page = try await TestPage { Inbox() }
    try await page.upload(TestFile(name: given, text: ""), to: "input")
    #expect(try page.rows == ["\(shown): 1.0"])
  }

  @Test func aPausedUploadResumesOrFails() async throws {
    let page = try await TestPage { Inbox(action: text) }
    try await page.upload(notes, to: "input", pausingAt: 0.5)
    #expect(try page.rows == ["notes.txt: 0.5"] && page.results.isEmpty)
    try await page.resumeUploads()
    try await page.upload(notes, to: "input", pausingAt: 0.25)
    try await page.interruptUploads()
    #expect(try page.rows == ["notes.txt: 1.0", "notes.txt: \(UploadFailure.interrupted)"])
    #expect(try page.results == ["warp"])
  }

  @Test func anUploadOutlastsTheLossOfItsAddress() async throws {
    let page = try await TestPage { Inbox(action: text) }
    page.link.hold(.frames)
    try await page.upload(notes, to: "input")
    page.link.dropHeldFrames()
    try await page.upload(TestFile(name: "other.txt", text: "weft"), to: "input")
    try await page.releaseLink()
    #expect(try page.results == ["warp", "weft"])
  }

  @Test func aSensitiveInputKeepsNamesOutOfItsEvents() async throws {
    struct Private: View {
      @Uploads var uploads
      var body: some View { input(.id("scan"), .sensitive()).upload(to: $uploads) }
    }
    let page = try await TestPage { Private() }
    try await page.upload(notes, to: "input")
    let log = String(decoding: try page.log.bytes, as: UTF8.self)
    #expect(log.contains(#""[redacted:scan]","text/plain","4""#) && !log.contains(notes.name))
  }

  @Test func slicesMustFitWhatWasAnnouncedAndCannotRewriteIt() async throws {
    let page = try await TestPage { Inbox(action: text) }
    try await page.upload(notes, to: "input", pausingAt: 0.5)
    #expect(try page.put("rps", at: 2) == .contentTooLarge)
    for offset in [-1, 3, .max] { #expect(try page.put("p", at: offset) == .conflict) }
    #expect(try page.put("XXrm", at: 0) == .noContent)
    try await page.report("4")
    #expect(try page.results == ["warm"])
    #expect(try page.put("", at: 4) == .notFound)
  }

  @Test func aClientCannotFinishWhatHasNotArrived() async throws {
    let page = try await TestPage { Inbox() }
    try await page.upload(notes, to: "input", pausingAt: 0.5)
    try await page.report("4")
    #expect(try page.rows == ["notes.txt: \(UploadFailure.interrupted)"] && page.results.isEmpty)
  }

  @Test(arguments: ["Clear", "Toggle"]) func filesGoWithTheirEntry(button: String) async throws {
    let page = try await TestPage { Closable(content: Inbox()) }
    try await page.upload(notes, to: "input")
    try await page.upload(notes, to: "input", pausingAt: 0.5)
    let path = try page.find("output").text
    #expect(exists(path))
    try await page.click(button: button)
    #expect(!exists(path))
    #expect(try page.put("rp", at: 2) == .notFound)
  }

  @Test func aHandlerKeepsItsFileAfterThePageHasGone() async throws {
    let (gate, opener) = AsyncStream.makeStream(of: Void.self)
    var (path, contents) = ("", "")
    let page = try await TestPage {
      Inbox { file in
        for await _ in gate {}
        (path, contents) = (file.path, try await text(of: file))
        return ""
      }
    }
    try await page.upload(notes, to: "input")
    try await page.close()
    opener.finish()
    await page.server.scheduler.settle()
    #expect(contents == "warp" && !exists(path))
  }

  @Test func aMovedFileStaysAndOverwritesNothing() async throws {
    let path = FileManager.default.temporaryDirectory.appending(path: "\(UUID())").path
    defer { try? FileManager.default.removeItem(atPath: path) }
    let page = try await TestPage {
      ErrorBoundary {
        Inbox { file in
          try await file.move(to: path)
          return file.path
        }
      } fallback: { _, _ in
        p { "Taken" }
      }
    }
    try await page.upload(notes, to: "input")
    #expect(try page.results == [path])
    try await page.upload(TestFile(name: "other.txt", text: "weft"), to: "input")
    #expect(page.text == "Taken")
    #expect(try String(contentsOfFile: path, encoding: .utf8) == "warp")
  }

  @Test func aLogHoldsNoSecretAndReplays() async throws {
    let page = try await TestPage { Inbox(action: text) }
    try await page.upload(notes, to: "input", pausingAt: 0.5)
    try await page.resumeUploads()
    let log = try page.log.bytes
    #expect(try !String(decoding: log, as: UTF8.self).contains(page.address()))
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(log).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }

    let replayed = try await TestPage.withUploads([notes]) {
      try await TestPage.replay(file.path) { Inbox(action: text) }
    }
    #expect(try replayed.results == ["warp"])
    var standIn: [UInt8] = []
    try await TestPage.replay(file.path) {
      Inbox { file in
        standIn = try await file.bytes()
        return "warp"
      }
    }
    #expect(standIn == [0, 0, 0, 0])
  }

  @Test func aWrongTargetFailsTheTest() async throws {
    let page = try await TestPage { Inbox(Uploads()) }
    let message = await failure {
      try await page.upload(notes, notes, to: "input")
    }
    #expect(message.contains("takes one file"))
  }

  @Test func sizesReadAsInAFileManager() {
    let sizes = [1, 999, 1000, 1540, 999_960, 250_000_000].map { FileSize.bytes($0).description }
    #expect(sizes == ["1 byte", "999 bytes", "1 kB", "1.5 kB", "1 MB", "250 MB"])
  }
}
