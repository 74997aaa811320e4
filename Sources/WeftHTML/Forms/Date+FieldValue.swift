#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

extension Date: FieldValue {
  /// Reads a day, a time or both in the page's time zone. What the field does not show is kept
  /// from the value that it had, so a date field and a time field can share one date.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    let text = fieldText.trimmed
    guard !text.isEmpty else { throw .required }
    // An hour that the clocks repeat has one text for two moments.
    if let base = format.baseDate, base.fieldText(in: format) == text {
      self = base
      return
    }
    let calendar = format.calendar
    let base = format.baseDate ?? calendar.startOfDay(for: format.today)
    var parts = calendar.dateComponents([.year, .month, .day, .hour, .minute, .second], from: base)
    var typed = TypedDate(text, locale: format.locale)
    if format.showsTime { (parts.hour, parts.minute, parts.second) = try typed.takeTime() }
    if format.type != .time {
      (parts.year, parts.month, parts.day) = try typed.takeDay(isMonth: format.type == .month)
    }
    guard typed.isUsedUp else { throw .notADate }

    var utc = calendar
    utc.timeZone = .gmt
    guard parts.isValidDate(in: utc), let date = calendar.date(from: parts) else { throw .notADate }
    // A calendar moves a skipped time forward, which is right only if nobody asked for that time.
    let found = calendar.dateComponents([.day, .hour, .minute], from: date)
    let isMoved = found.hour != parts.hour || found.minute != parts.minute
    guard found.day == parts.day, !(isMoved && format.showsTime) else { throw .skippedTime }
    self = date
  }

  /// The date as its kind of field takes it, such as `2030-01-31` or `09:30`.
  public func fieldText(in format: FieldFormat) -> String {
    let parts = format.calendar.dateComponents([.year, .month, .day, .hour, .minute], from: self)
    func text(_ units: [Calendar.Component], separator: String) -> String {
      units.map { unit in
        let digits = String(parts.value(for: unit) ?? 0)
        return String(repeating: "0", count: max((unit == .year ? 4 : 2) - digits.count, 0))
          + digits
      }.joined(separator: separator)
    }
    let day = text(
      format.type == .month ? [.year, .month] : [.year, .month, .day], separator: "-")
    let time = text([.hour, .minute], separator: ":")
    return format.type == .time ? time : format.showsTime ? "\(day)T\(time)" : day
  }

  /// Returns the date as a message names it.
  func readableText(in format: FieldFormat) -> String {
    formatted(
      FormatStyle(
        date: format.type == .time ? .omitted : .abbreviated,
        time: format.showsTime ? .shortened : .omitted, locale: format.locale,
        calendar: format.calendar, timeZone: format.timeZone))
  }
}

extension FieldFormat {
  fileprivate var showsTime: Bool { type == .time || type == .datetimeLocal }

  fileprivate var calendar: Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = timeZone
    return calendar
  }
}
