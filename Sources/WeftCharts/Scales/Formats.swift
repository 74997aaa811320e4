#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// Writes numbers, dates and labels in the visitor's locale, time zone and language.
struct Formats {
  let locale: Locale
  let timeZone: TimeZone
  let calendar: Calendar
  let localize: LocalizeAction

  init(in environment: EnvironmentValues) {
    locale = environment.locale
    timeZone = environment.timeZone
    localize = environment.localize
    var calendar = locale.calendar
    calendar.timeZone = timeZone
    self.calendar = calendar
  }

  /// Returns a value's label, translated if the app's catalog has it.
  func label(of coordinate: Coordinate) -> String { localize(LocalizedStringKey(coordinate.label)) }

  var isRightToLeft: Bool { locale.language.characterDirection == .rightToLeft }

  /// The format for numbers, to which a caller adds a precision.
  var number: FloatingPointFormatStyle<Double> { FloatingPointFormatStyle(locale: locale) }

  /// The format for dates, to which a caller adds the fields.
  var date: Date.FormatStyle {
    Date.FormatStyle(locale: locale, calendar: calendar, timeZone: timeZone)
  }

  /// Returns a number as a tooltip shows it.
  func text(for value: Double) -> String {
    let size = abs(value)
    if size >= 1e15 || size < 1e-6 && size > 0 {
      return number.notation(.scientific).precision(.significantDigits(1...4)).format(value)
    }
    return number.precision(size < 1 ? .significantDigits(1...3) : .fractionLength(0...2))
      .format(value)
  }

  /// Returns a fraction as a percentage with at most this many decimals.
  func percentage(_ fraction: Double, decimals: Int) -> String {
    FloatingPointFormatStyle<Double>.Percent(locale: locale)
      .precision(.fractionLength(0...decimals)).format(fraction)
  }

  /// Returns the name of a series. A number has no grouping, since it is most likely a year.
  func name(of series: PlotValue) -> String {
    switch series {
    case .category(let name): name
    case .number(let value): number.grouping(.never).format(value)
    case .date(let value):
      abs(value.timeIntervalSince1970) <= AxisValues.farthestDate
        ? date.year().month().day().format(value) : ""
    }
  }

  /// Returns the format that tells apart the dates of a `unit`, or else dates so many seconds apart.
  func dateFormat(unit: Calendar.Component?, spacing: Double) -> Date.FormatStyle {
    switch unit {
    case .year: return date.year()
    case .quarter: return date.year().quarter()
    case .month: return date.year().month(.wide)
    default: break
    }
    let time = date.hour().minute()
    if spacing < 0.5 { return time.second().secondFraction(.fractional(3)) }
    if spacing < 50 { return time.second() }
    return spacing < 20 * 3600 ? time.month().day() : date.year().month().day()
  }

  /// Returns a value in the author's format, if there is one for its kind.
  func text(for value: PlotValue, in marks: AxisMarks) -> String? {
    marks.format?(value, locale, timeZone)
  }
}
