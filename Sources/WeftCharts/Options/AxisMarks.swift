#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// The ticks of an axis and the format of its values, which tooltips use too.
///
/// ```swift
/// .chartYAxis { AxisMarks(format: .currency(code: "EUR").precision(.fractionLength(0))) }
/// ```
///
/// The chart gives the format the environment's locale and time zone.
public struct AxisMarks {
  let values: AxisMarkValues
  /// Returns nil for a value of another kind than the format's.
  private(set) var format: ((PlotValue, Locale, TimeZone) -> String?)?

  /// Creates ticks in the chart's own format.
  public init(position: AxisMarkPosition = .automatic, values: AxisMarkValues = .automatic) {
    self.values = values
  }

  /// Creates ticks at exactly these values.
  public init(position: AxisMarkPosition = .automatic, values: [some Plottable]) {
    self.values = AxisMarkValues(exact: values.map(\.plotted))
  }

  /// Creates ticks for an axis of numbers.
  public init<Format: FormatStyle>(
    format: Format, position: AxisMarkPosition = .automatic, values: AxisMarkValues = .automatic
  )
  where Format.FormatInput == Double, Format.FormatOutput == String {
    self.values = values
    self.format = { value, locale, _ in
      Double(plotValue: value).map(format.locale(locale).format)
    }
  }

  /// Creates ticks for an axis of dates.
  public init(
    format: Date.FormatStyle, position: AxisMarkPosition = .automatic,
    values: AxisMarkValues = .automatic
  ) {
    self.values = values
    self.format = { value, locale, timeZone in
      var format = format.locale(locale)
      format.calendar = locale.calendar
      format.timeZone = timeZone
      return Date(plotValue: value).map(format.format)
    }
  }
}

/// The side that an axis is on. The y axis is always on the leading side, and the x axis at the bottom.
public enum AxisMarkPosition: Sendable {
  /// The axis's own side.
  case automatic, leading, bottom
}

/// Says where the ticks of an axis are.
public struct AxisMarkValues: Sendable {
  var desiredCount: Int?
  var exact: [PlotValue]?
  var numberStride: Double?
  var dateStride: (component: Calendar.Component, count: Int)?

  /// The chart chooses round numbers or dates.
  public static let automatic = Self()

  /// The chart chooses round numbers or dates, about this many of them.
  public static func automatic(desiredCount: Int) -> Self {
    Self(desiredCount: min(max(desiredCount, 1), 50))
  }

  /// There is a tick at each multiple of `step`, unless that makes over 400.
  public static func stride(by step: Double) -> Self { Self(numberStride: step) }

  /// There is a tick every `count` days, months or other units, unless that makes over 400.
  public static func stride(by component: Calendar.Component, count: Int = 1) -> Self {
    Self(dateStride: (component, count))
  }
}
