#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

extension Text {
  /// How a text shows a date.
  @nonexhaustive
  public enum DateStyle: String, Sendable {
    /// The day, as in “3 June 2030”.
    case date
    /// The time of day, as in “14:05”.
    case time
    /// The distance from now, as in “5 minutes ago”.
    case relative
    /// The distance from now with a sign, as in “+5 minutes”.
    case offset
    /// The time since or until the date, as in “4:05”.
    case timer
  }
}

/// A date in a style. `ClientJS/modules/time.ts` goes on from the text that this gives.
struct StyledDate: DeferredText {
  private static let units: [(Duration.UnitsFormatStyle.Unit, seconds: Double)] = [
    (.days, 86_400), (.hours, 3600), (.minutes, 60), (.seconds, 1),
  ]

  let date: Date
  let style: Text.DateStyle

  func string(in environment: EnvironmentValues) -> String {
    let locale = environment.locale
    var elapsed: Double { min(max(environment.clock.date.timeIntervalSince(date), -1e13), 1e13) }
    guard date.timeIntervalSince1970.isFinite else { return "" }
    switch style {
    case .date:
      return Date.FormatStyle(date: .long, locale: locale, timeZone: environment.timeZone).format(
        date)
    case .time:
      return Date.FormatStyle(time: .shortened, locale: locale, timeZone: environment.timeZone)
        .format(date)
    case .relative:
      let elapsed = elapsed
      let unit = Self.units.first { abs(elapsed) >= $0.seconds }?.seconds ?? 1
      let whole = (elapsed / unit).rounded(.towardZero) * unit
      return Date.AnchoredRelativeFormatStyle(
        anchor: date, allowedFields: [.year, .month, .day, .hour, .minute, .second],
        presentation: whole == 0 ? .named : .numeric, locale: locale
      ).format(date + whole)
    case .offset:
      let elapsed = elapsed
      let (unit, seconds) = Self.units.first { abs(elapsed) >= $0.seconds } ?? (.seconds, 1)
      let whole = Duration.seconds((abs(elapsed) / seconds).rounded(.down) * seconds)
      return (elapsed < 0 ? "-" : "+")
        + whole.formatted(.units(allowed: [unit], width: .wide).locale(locale))
    case .timer:
      let seconds = abs(elapsed).rounded(.down)
      return Duration.seconds(seconds).formatted(
        .time(pattern: seconds < 3600 ? .minuteSecond : .hourMinuteSecond).locale(locale))
    }
  }

  /// What has the browser keep the text up to date, if it changes with time.
  func attributes(in environment: EnvironmentValues) -> [HTMLAttribute] {
    guard style != .date, style != .time,
      let milliseconds = Int(exactly: (date.timeIntervalSince1970 * 1000).rounded())
    else { return [] }
    return [
      .behavior(
        "time", "\(style.rawValue) \(milliseconds) \(LanguageTag(environment.locale.identifier))")
    ]
  }
}
