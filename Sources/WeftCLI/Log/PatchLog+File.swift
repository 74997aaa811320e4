import Weft

extension PatchLog {
  /// Reads the log at `path`, and says so on standard error if it is cut off.
  static func read(_ path: String) throws(PatchLogError) -> PatchLog {
    let log = try PatchLog(contentsOfFile: path)
    if log.isTruncated { Console.note("\(path): the log is cut off; its last line is left out") }
    return log
  }
}
