import WeftFoundation

/// Where an app and Weft write what happens: `log.info("Paid", ["order": order.id])`.
///
/// It is `environment.log`, which writes to standard error unless start-up replaces it.
public struct Log: Sendable {
  /// How much an entry matters.
  @nonexhaustive
  public enum Level: String, Sendable, CaseIterable, Comparable, LosslessStringConvertible {
    /// Detail for a developer, such as each request.
    case debug
    /// Something that is meant to happen.
    case info
    /// Something that the app has survived, and that someone should mend.
    case warning
    /// Something that has failed.
    case error

    /// Reads a level's name.
    public init?(_ description: String) {
      self.init(rawValue: description)
    }

    /// The level's name.
    public var description: String { rawValue }

    /// Orders levels from `debug` to `error`.
    public static func < (lower: Self, higher: Self) -> Bool {
      allCases.prefix { $0 != higher }.contains(lower)
    }
  }

  /// The least level that is written.
  public let level: Level
  private let sink: @Sendable (Entry) -> Void

  /// Creates a log that hands its entries to `sink`, on any thread. The sink should not block.
  public init(level: Level = .info, sink: @escaping @Sendable (Entry) -> Void) {
    self.level = level
    self.sink = sink
  }

  /// Writes at the level `debug`.
  public func debug(_ message: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    write(.debug, message, fields)
  }

  /// Writes at the level `info`.
  public func info(_ message: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    write(.info, message, fields)
  }

  /// Writes at the level `warning`.
  public func warning(_ message: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    write(.warning, message, fields)
  }

  /// Writes at the level `error`.
  public func error(_ message: String, _ fields: KeyValuePairs<String, Any> = [:]) {
    write(.error, message, fields)
  }

  /// Returns a log that writes each message at most once a minute, for a problem that lasts.
  /// Whatever varies between its repeats belongs in the fields.
  package func withoutRepeats(on clock: EnvironmentClock = .system) -> Log {
    let repeats = RepeatFilter(clock: clock)
    return Log(level: level) { [sink] entry in
      if repeats.isNew(entry.message) { sink(entry) }
    }
  }

  private func write(_ level: Level, _ message: String, _ fields: KeyValuePairs<String, Any>) {
    guard level >= self.level else { return }
    let texts = Dictionary(fields.map { ($0.key, "\($0.value)") }) { $1 }
    sink(Entry(time: Date(), level: level, message: message, fields: texts))
  }
}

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
      // A dictionary of strings always encodes.
      let data = try? encoder.encode(fields.merging(own) { $1 })
      return String(decoding: data ?? Data(), as: UTF8.self).asOneLine
    }
  }
}

extension String {
  /// The text with a space for each character that could forge a line of a log, steer a terminal or
  /// reverse the text.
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

extension Duration {
  /// The number of milliseconds, rounded to a tenth for a log.
  package var milliseconds: Double { (self / .microseconds(100)).rounded() / 10 }
}

extension EnvironmentValues {
  /// The app's log.
  public var log: Log {
    get { self[ofType: Log.self] ?? Log(level: .error) { _ in } }
    set { self[ofType: Log.self] = newValue }
  }
}
