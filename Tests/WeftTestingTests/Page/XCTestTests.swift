import WeftTesting
import XCTest

@testable import TestSupport

final class XCTestTests: XCTestCase {
  func testAPageWorks() async throws {
    let page = try await TestPage { Tally() }
    try await page.click(button: "Add")
    XCTAssertEqual(page.patches, [.setText("1", in: "output#count")])
  }
}

// Only the open-source XCTest routes its failures through this method.
#if !canImport(ObjectiveC)
  /// Each test ends by failing, and `tearDown` checks that it did so once and at the right line.
  final class XCTestFailureTests: XCTestCase {
    private var failures: [String]? = []
    private var expected = "nothing"

    override func recordFailure(
      withDescription description: String, inFile file: String, atLine line: Int, expected: Bool
    ) {
      guard failures == nil else {
        failures?.append("\(file):\(line): \(description)")
        return
      }
      super.recordFailure(
        withDescription: description, inFile: file, atLine: line, expected: expected)
    }

    override func tearDown() {
      let recorded = failures ?? []
      failures = nil
      XCTAssertEqual(
        recorded.map { $0.replacing(#/XCTUnwrap failed.* - /#, with: "") }.map {
          String($0.prefix(expected.count))
        }, [expected])
    }

    private func click(_ query: TestQuery, failingWith start: String) async throws {
      let page = try await TestPage { Obstacles() }
      expected = "\(#filePath):\(#line + 1): \(start)"
      try await page.click(query)
      XCTFail("The test went on.")
    }

    func testMissing() async throws {
      try await click("ul a", failingWith: "No element matches \"ul a\" in:\n  <ul>")
    }

    func testAmbiguous() async throws {
      try await click("input", failingWith: "3 elements match")
    }

    func testDisabled() async throws {
      try await click("#fenced", failingWith: "input#fenced is disabled, in:\n  <fieldset")
    }

    func testHidden() async throws {
      try await click("#unseen", failingWith: "button#unseen \"Unseen\" is hidden")
    }

    func testBadSelector() async throws {
      try await click("a[", failingWith: "The selector")
    }

    func testDiagnostic() async throws {
      try await click(.text("Repeat"), failingWith: "Obstacles has two rows")
    }

    func testUncaughtError() async throws {
      try await click(.text("Throw"), failingWith: "The page threw Mishap")
    }
  }
#endif
