#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Log {
  /// One thing that happened.
  public struct Entry: Sendable {
    /// When it happened.
    public let time: Date
    /// How much it matters.
    public let level: Level
    /// What happened. It may hold any text, a visitor's too.
    public let message: String
    /// The particulars, by name.
    public let fields: [String: String]

    /// The entry as one line, such as `info: Paid order="7"`.
    public var text: String {
      let particulars = fields.sorted { $0.key < $1.key }
        .map { " \($0.key)=\($0.value.debugDescription)" }
      return "\(level): \(message)\(particulars.joined())".asOneLine
    }

    /// The entry as one line of JSON: `time`, `level` and `message` beside the fields.
    public var json: String {
      let own = [
        "time": Date.ISO8601FormatStyle(includingFractionalSeconds: true).format(time),
        "level": level.rawValue, "message": message,
      ]
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
      let data = try? encoder.encode(fields.merging(own) { $1 })
      return String(decoding: data ?? Data(), as: UTF8.self).asOneLine
    }
  }
}

extension String {
  /// With spaces for what could forge a line of a log, steer a terminal or reverse the text.
  package var asOneLine: String {
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      switch scalar.properties.generalCategory {
      case .control, .lineSeparator, .paragraphSeparator: " "
      default: scalar.properties.isBidiControl ? " " : scalar
      }
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
