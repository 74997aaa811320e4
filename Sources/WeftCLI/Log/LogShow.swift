import Weft

struct LogShow: Command {
  let words = ["log", "show"]
  let operands = ["FILE"]
  let summary = "Print a patch log's events and what each one changed."

  func run(_ values: [String]) throws {
    try Console.print(PatchLog.read(values[0]).transcript)
  }
}
