import WeftFoundation

/// Turns the values on one axis into numbers: a date into seconds, and a category into its place.
struct AxisValues {
  enum Kind {
    case number, date, category
  }

  /// No calendar is asked about a date that is more seconds than this from the present era.
  static let farthestDate = 1e11

  let kind: Kind
  private(set) var categories: [String] = []
  /// The unit of the first date that has one.
  private(set) var unit: Calendar.Component?
  /// Whether every number so far has been a whole one.
  private(set) var areWhole = true
  private var places: [String: Int] = [:]
  private var takesCategories = true
  private let calendar: Calendar
  private var lastInterval: DateInterval?

  /// The domain, or else the first value, decides which kind of value the axis takes.
  init(first: PlotValue?, domain: ChartDomain, calendar: Calendar) {
    self.calendar = calendar
    kind =
      switch domain.values.first ?? first {
      case .date: .date
      case .category: .category
      case .number, nil: .number
      }
    for case .category(let name) in domain.values { add(category: name) }
    takesCategories = kind == .category && categories.isEmpty
  }

  /// Returns the middle and the width of what a value stands for. The middle is NaN if the value
  /// has no place on this axis.
  mutating func place(_ coordinate: Coordinate) -> (middle: Double, width: Double) {
    if takesCategories, case .category(let name) = coordinate.value { add(category: name) }
    let number = number(for: coordinate.value)
    guard !number.isNaN else { return (.nan, 0) }
    if number != number.rounded() { areWhole = false }
    guard let unit = coordinate.unit, case .date(let date) = coordinate.value else {
      return (number, kind == .category ? 1 : 0)
    }
    if unit != self.unit || lastInterval.map({ date < $0.start || date >= $0.end }) ?? true {
      lastInterval = calendar.dateInterval(of: unit, for: date)
    }
    self.unit = self.unit ?? unit
    guard let interval = lastInterval else { return (number, 0) }
    return (interval.start.timeIntervalSince1970 + interval.duration / 2, interval.duration)
  }

  /// Returns the number for a value, or NaN if it has no place on this axis.
  func number(for value: PlotValue) -> Double {
    switch (kind, value) {
    case (.number, .number(let number)) where number.isFinite: number
    case (.date, .date(let date)) where abs(date.timeIntervalSince1970) <= Self.farthestDate:
      date.timeIntervalSince1970
    case (.category, .category(let name)): places[name].map { Double($0) + 0.5 } ?? .nan
    default: .nan
    }
  }

  /// Returns the value that a number stands for.
  func value(for number: Double) -> PlotValue {
    switch kind {
    case .number: return .number(number)
    case .date: return .date(Date(timeIntervalSince1970: number))
    case .category:
      let place = Int(number.limited(to: 0...Double(categories.count)))
      return .category(place < categories.count ? categories[place] : "")
    }
  }

  private mutating func add(category name: String) {
    guard places[name] == nil else { return }
    places[name] = categories.count
    categories.append(name)
  }
}
