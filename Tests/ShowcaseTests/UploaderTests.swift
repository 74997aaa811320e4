import Foundation
import Testing
import WeftTesting

@testable import Showcase

/// Tests/Browser/test_transfers.py names a log here that it has just recorded in Chromium.
private let visit = ProcessInfo.processInfo.environment["SHOWCASE_UPLOAD_VISIT"]

@Suite struct UploaderTests {
  let notes = TestFile(name: "notes.txt", text: "Warp and weft")

  @Test func takesAFileAndHandsItBack() async throws {
    let page = try await TestPage(Showcase(), at: "/upload")
    try await page.upload(notes, to: ".drop-zone")
    #expect(try page.find("#total").text == "1 file on the server, 13 bytes")
    try await page.click(button: "Download notes.txt")
    #expect(page.downloads == [notes])
  }

  @Test func cancelsHalfWay() async throws {
    let page = try await TestPage(Showcase(), at: "/upload")
    try await page.upload(notes, to: "#files", pausingAt: 0.5)
    #expect(try page.find(".uploads small").text == "46% of 13 bytes")
    try await page.click(button: "Cancel notes.txt")
    try await page.resumeUploads()
    #expect(try page.findAll(".uploads li").isEmpty)
  }

  @Test(.enabled(if: visit != nil)) func replaysChromiumsVisit() async throws {
    let page = try await TestPage.withUploads([notes]) {
      try await TestPage.replay(#require(visit), in: Showcase())
    }
    #expect(try page.find("#total").text == "2 files on the server, 3 MB")
    #expect(page.downloads == [notes])
  }
}
