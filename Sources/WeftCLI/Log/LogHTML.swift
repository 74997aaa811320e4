import Weft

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
