/// How the default log spells an entry.
enum LogFormat: String, CaseIterable, LosslessStringConvertible {
  case text, json

  init?(_ description: String) {
    self.init(rawValue: description)
  }

  var description: String { rawValue }

  /// A log on standard error.
  func log(from level: Log.Level) -> Log {
    Log(level: level) { Terminal.writeLine(self == .json ? $0.json : $0.text) }
  }
}
