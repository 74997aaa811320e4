import Testing
import XCTest

/// The line in a test that a failure is reported at, under Swift Testing or XCTest.
struct Caller {
  /// While this is true, failures are only thrown. The explorer fails many times on its way.
  @TaskLocal static var isQuiet = false

  let file: StaticString
  let line: UInt

  /// The folder of the test's source file.
  var folder: URL { URL(filePath: "\(file)").deletingLastPathComponent() }

  /// Records a failure. Throw the result to end the test; that adds no second failure.
  func failure(_ problem: Problem) -> any Error {
    Self.isQuiet ? problem : failure(problem.message)
  }

  /// Does the same for a failure that is only a message.
  func failure(_ message: String) -> any Error {
    guard !Self.isQuiet else { return Problem(message) }
    do {
      if Test.current == nil {
        try XCTUnwrap(Void?.none, message, file: file, line: line)
      } else {
        let pageIsAsExpected = false
        try #require(pageIsAsExpected as Bool, "\(message)", sourceLocation: location)
      }
      return Problem(message)
    } catch {
      return error
    }
  }

  /// Shows a doubt at this line, and lets the test pass.
  func warn(_ message: String) {
    guard Test.current != nil else { return print("\(file):\(line): warning: \(message)") }
    Issue.record("\(message)", severity: .warning, sourceLocation: location)
  }

  private var location: SourceLocation {
    SourceLocation(
      fileID: "Tests/\(URL(filePath: "\(file)").lastPathComponent)", filePath: "\(file)",
      line: Int(line), column: 1)
  }

  /// Runs `work`, and reports a ``Problem`` that it throws at this line.
  func reporting<Result>(_ work: () throws -> Result) throws -> Result {
    do { return try work() } catch let problem as Problem { throw failure(problem) }
  }
}

/// Something that should fail the test, on its way to the ``Caller``.
struct Problem: Error {
  let message: String
  /// Whether the action leads nowhere in a browser either, through no fault of the app's.
  let isDeadEnd: Bool

  init(_ message: String, isDeadEnd: Bool = false) {
    self.message = message
    self.isDeadEnd = isDeadEnd
  }
}

extension Problem {
  /// Puts a diagnostic, a trap or an uncaught error into words.
  init(reporting error: any Error) {
    switch error {
    case is Diagnostic: self.init("\(error)")
    case is Trap: self.init("The page trapped: \(error)")
    default: self.init("The page threw \(type(of: error)): \(error)")
    }
  }
}
