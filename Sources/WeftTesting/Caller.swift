import Testing
import XCTest

/// The line in a test that a failure is reported at, under Swift Testing or XCTest.
struct Caller {
  let file: StaticString
  let line: UInt

  /// The folder of the test's source file.
  var folder: URL { URL(filePath: "\(file)").deletingLastPathComponent() }

  /// Records a failure. Throw the result to end the test; that adds no second failure.
  func failure(_ message: String) -> any Error {
    do {
      if Test.current == nil {
        try XCTUnwrap(Void?.none, message, file: file, line: line)
      } else {
        let location = SourceLocation(
          fileID: "Tests/\(URL(filePath: "\(file)").lastPathComponent)", filePath: "\(file)",
          line: Int(line), column: 1)
        let pageIsAsExpected = false
        try #require(pageIsAsExpected as Bool, "\(message)", sourceLocation: location)
      }
      return Problem(message)
    } catch {
      return error
    }
  }

  /// Runs `work`, and reports a ``Problem`` that it throws at this line.
  func reporting<Result>(_ work: () throws -> Result) throws -> Result {
    do { return try work() } catch let problem as Problem { throw failure(problem.message) }
  }
}

/// Something that should fail the test, on its way to the ``Caller``.
struct Problem: Error {
  let message: String

  init(_ message: String) {
    self.message = message
  }
}
