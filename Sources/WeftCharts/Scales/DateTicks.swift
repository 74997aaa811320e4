#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// Chooses round dates for an axis, by the visitor's calendar and time zone.
struct DateTicks {
  private struct Step {
    let component: Calendar.Component
    let count: Double

    /// The step's length in seconds, which for days and longer is an average.
    var seconds: Double { count * DateTicks.seconds(in: component) }
  }

  private static let steps: [Step] = {
    let counts: KeyValuePairs<Calendar.Component, [Double]> = [
      .second: [0.001, 0.005, 0.02, 0.1, 0.25, 1, 2, 5, 10, 15, 30],
      .minute: [1, 2, 5, 10, 15, 30], .hour: [1, 2, 3, 6, 12], .day: [1, 2], .weekOfYear: [1, 2],
      .month: [1, 3, 6], .year: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
    ]
    return counts.flatMap { component, counts in
      counts.map { Step(component: component, count: $0) }
    }
  }()

  private let range: ClosedRange<Double>
  private let unit: Calendar.Component?
  private let formats: Formats
  private let step: Step

  /// Chooses a step that gives at most about `count` ticks, and is no finer than the marks' `unit`.
  /// The author's `stride` comes first.
  init(
    covering range: ClosedRange<Double>, count: Int,
    stride: (component: Calendar.Component, count: Int)?, unit: Calendar.Component?,
    formats: Formats
  ) {
    self.range = range
    self.unit = unit
    self.formats = formats
    if let (component, count) = stride, (1...1000).contains(count) {
      let given =
        component == .quarter
        ? Step(component: .month, count: 3 * Double(count))
        : Step(component: component, count: Double(count))
      if range.upperBound - range.lowerBound < given.seconds * PlotAxis.mostTicks {
        step = given
        return
      }
    }
    let shortest = max(
      (range.upperBound - range.lowerBound) / Double(count), unit.map(Self.seconds) ?? 0)
    step = Self.steps.first { $0.seconds >= shortest } ?? Step(component: .year, count: 2000)
  }

  var ticks: [Tick] {
    let step = step
    return starts.compactMap { date in
      let number = date.timeIntervalSince1970 + offset(from: date)
      guard range.contains(number) else { return nil }
      let local = date.timeIntervalSince1970 + Double(formats.timeZone.secondsFromGMT(for: date))
      let ordinal = Int((local / step.seconds + 0.25).rounded(.down))
      return Tick(number: number, value: .date(date), label: label(for: date), ordinal: ordinal)
    }
  }

  private static func seconds(in component: Calendar.Component) -> Double {
    switch component {
    case .second: 1
    case .minute: 60
    case .hour: 3600
    case .day, .weekday, .dayOfYear: 86_400
    case .weekOfYear, .weekOfMonth: 7 * 86_400
    case .month: 2_629_746
    case .quarter: 3 * 2_629_746
    case .year, .yearForWeekOfYear: 12 * 2_629_746
    default: 0
    }
  }

  /// The dates at which a step starts, from just before the range to its end.
  private var starts: [Date] {
    guard step.seconds >= 3600 else {
      // Every time zone in use is a multiple of a quarter of an hour away from GMT.
      let first = Int((range.lowerBound / step.seconds).rounded(.down))
      let last = Int((range.upperBound / step.seconds).rounded(.down))
      return (first...last).map { Date(timeIntervalSince1970: Double($0) * step.seconds) }
    }
    let calendar = formats.calendar
    let lower = Date(timeIntervalSince1970: range.lowerBound)
    let count = Int(step.count)
    var date = calendar.dateInterval(of: step.component, for: lower)?.start
    var dates: [Date] = []
    while let current = date, current.timeIntervalSince1970 <= range.upperBound {
      let remainder = (ordinal(of: current) % count + count) % count
      if remainder == 0 { dates.append(current) }
      // Years before the era count backwards, so those are walked one by one.
      let skipsAhead = step.component == .year && calendar.component(.era, from: current) > 0
      date = calendar.date(
        byAdding: step.component, value: skipsAhead ? count - remainder : 1, to: current)
      if let next = date, next <= current { break }
    }
    return dates
  }

  /// Returns a count of the step's component that is a multiple of the step where a tick belongs.
  private func ordinal(of date: Date) -> Int {
    switch step.component {
    case .hour, .year: return formats.calendar.component(step.component, from: date)
    case .month: return formats.calendar.component(.month, from: date) - 1
    default:
      let local = date.timeIntervalSince1970 + Double(formats.timeZone.secondsFromGMT(for: date))
      return Int((local / Self.seconds(in: step.component) + 0.1).rounded(.down))
    }
  }

  /// Returns how far a label is from its date. One that names a mark's unit is under its middle.
  private func offset(from date: Date) -> Double {
    guard let unit, step.seconds <= 7 * Self.seconds(in: unit),
      step.component != .year || unit == .year
    else { return 0 }
    return (formats.calendar.dateInterval(of: unit, for: date)?.duration ?? 0) / 2
  }

  private func label(for date: Date) -> String {
    let calendar = formats.calendar
    let plain = formats.date
    let format =
      switch step.component {
      case .second where step.count < 1: plain.minute().second().secondFraction(.fractional(3))
      case .second: plain.hour(.defaultDigits(amPM: .omitted)).minute().second()
      case .minute, .hour:
        calendar.startOfDay(for: date) == date ? plain.month().day() : plain.hour().minute()
      case .month where step.count > 1: plain.month().year()
      case .month: plain.month()
      case .year: plain.year()
      default: plain.month().day()
      }
    // A millisecond that a `Double` holds as a little less would be cut to the one before it.
    return format.format(date + 0.0001)
  }
}
