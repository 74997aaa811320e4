struct LogShow: Command {
  let words = ["log", "show"]
  let operands = ["FILE"]
  let summary = "Print a patch log's events and what each one changed."

  func run(_ values: [String]) throws {
    try Console.print(PatchLog.read(values[0]).transcript)
  }
}

struct LogHTML: Command {
  let words = ["log", "html"]
  let operands = ["FILE"]
  let summary = "Print the page at one step of a patch log, as HTML."

  @Flag(help: "The step; 0 is first paint. Default: the last.") var step: Int?

  func run(_ values: [String]) throws {
    let log = try PatchLog.read(values[0])
    do {
      try Console.print(log.html(atStep: step))
    } catch var error as PatchLogError {
      error.file = values[0]
      throw error
    }
  }
}

struct LogTest: Command {
  let words = ["log", "test"]
  let operands = ["FILE"]
  let summary = "Print a Swift test that does what the visitor of a patch log did."
  @Flag(help: "The name of the app's type.") var app = "MyApp"

  func run(_ values: [String]) throws {
    try Console.print(PatchLog.read(values[0]).swiftTest(of: app))
  }
}

extension PatchLog {
  /// Reads the log at `path`, and says so on standard error if it is cut off.
  static func read(_ path: String) throws(PatchLogError) -> PatchLog {
    let log = try PatchLog(contentsOfFile: path)
    if log.isTruncated { Console.note("\(path): the log is cut off; its last line is left out") }
    return log
  }
}
