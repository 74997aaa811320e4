#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// One axis of a plot, with its domain, its ticks and the way that it writes values.
struct PlotAxis {
  /// What an axis is for, which decides how it fits its data.
  enum Role {
    /// Marks are lined up along it, from its very start to its very end.
    case index
    /// Dots are scattered along it.
    case scatter
    /// It measures the marks.
    case value
    /// It measures shares of a whole.
    case share
  }

  private static let mostCategoryLabels = 64
  /// A stride that would give more ticks than this is left out.
  static let mostTicks = 400.0

  let values: AxisValues
  let options: AxisOptions
  let scale: Scale
  let ticks: [Tick]
  /// Whether some data lies outside the domain.
  let isExceeded: Bool
  private let role: Role
  let formats: Formats

  /// The marks cover `extent`. Unless the author has given a domain, it is chosen to hold `fitted`.
  init(
    _ values: AxisValues, extent: ClosedRange<Double>?, fitting fitted: ClosedRange<Double>?,
    role: Role, isVertical: Bool,
    options: AxisOptions, formats: Formats
  ) {
    self.values = values
    self.options = options
    self.role = role
    self.formats = formats

    let given = options.domain.values.map(values.number).filter { !$0.isNaN }
    var domain = fitted ?? 0...1
    if let lower = given.min(), let upper = given.max() {
      domain = lower...upper
    } else if values.kind == .number, options.domain.includesZero ?? (role == .value) {
      domain = min(domain.lowerBound, 0)...max(domain.upperBound, 0)
    }
    domain = Self.widened(domain, for: values)

    let count = options.marks.values.desiredCount
    var ticks: [Tick]
    switch values.kind {
    case .category:
      ticks = Self.ticks(for: values.categories)
    case .date:
      let most = count.map { $0 + $0 / 2 } ?? (isVertical ? 6 : values.unit == nil ? 8 : 14)
      ticks =
        DateTicks(
          covering: domain, count: most, stride: options.marks.values.dateStride, unit: values.unit,
          formats: formats
        ).ticks
    case .number:
      let round = NumberTicks(
        covering: domain, count: count ?? (isVertical ? 4 : 6),
        areWhole: values.areWhole && role != .share && domain.upperBound - domain.lowerBound >= 1)
      if given.isEmpty, role != .index { domain = round.rounding(domain) }
      ticks = round.ticks(in: domain, formats: formats, mayBeYears: role == .index)
    }
    let step = values.kind == .number ? options.marks.values.numberStride : nil
    if let exact = options.marks.values.exact
      ?? step.flatMap({ Self.multiples(of: $0, in: domain) })
    {
      ticks = Self.ticks(at: exact, on: values, in: domain, formats: formats)
    }
    for index in ticks.indices {
      let tick = ticks[index]
      let share = role == .share ? formats.percentage(tick.number, decimals: 1) : nil
      ticks[index].label = share ?? formats.text(for: tick.value, in: options.marks) ?? tick.label
    }

    self.ticks = ticks
    scale = Scale(domain: domain, isReversed: isVertical && values.kind != .category)
    isExceeded = extent.map { $0.clamped(to: domain) != $0 } ?? false
  }

  /// Returns a function that writes this axis's values for tooltips, given how far apart they are.
  func writer(spacing: Double) -> (PlotValue) -> String {
    let dateFormat = formats.dateFormat(unit: values.unit, spacing: spacing)
    return { value in
      if let text = formats.text(for: value, in: options.marks) { return text }
      return switch value {
      case .category(let name): name
      case .date(let date): dateFormat.format(date)
      case .number(let number) where role == .index && (1000..<3000).contains(number):
        formats.name(of: value)
      case .number(let number): formats.text(for: number)
      }
    }
  }

  /// Returns a domain with room between its ends, even for one value or none.
  private static func widened(_ domain: ClosedRange<Double>, for values: AxisValues)
    -> ClosedRange<Double>
  {
    let lower = domain.lowerBound
    let upper = domain.upperBound
    switch values.kind {
    case .category:
      return 0...Double(max(values.categories.count, 1))
    case .date:
      return upper - lower >= 0.002 ? domain : (lower - 3600)...(upper + 3600)
    case .number:
      let size = max(abs(lower), abs(upper))
      if size < 1e-290 { return 0...1 }
      if upper - lower > size * 1e-12 { return domain }
      let margin = values.areWhole ? max(size / 100, 1) : size / 10
      return (lower - margin).finite...(upper + margin).finite
    }
  }

  private static func multiples(of step: Double, in domain: ClosedRange<Double>) -> [PlotValue]? {
    let first = (domain.lowerBound / step).rounded(.up)
    let count = (domain.upperBound / step).rounded(.down) - first + 1
    guard step > 0, (0...mostTicks).contains(count) else { return nil }
    return (0..<Int(count)).map { .number((first + Double($0)) * step + 0) }
  }

  private static func ticks(for categories: [String]) -> [Tick] {
    let step = (categories.count - 1) / mostCategoryLabels + 1
    return stride(from: 0, to: categories.count, by: step).map { place in
      let name = categories[place]
      return Tick(
        number: Double(place) + 0.5, value: .category(name), label: name, ordinal: place / step)
    }
  }

  private static func ticks(
    at exact: [PlotValue], on values: AxisValues, in domain: ClosedRange<Double>, formats: Formats
  ) -> [Tick] {
    let numbers = Set(exact.map(values.number).filter(domain.contains)).sorted()
    let spacing = (domain.upperBound - domain.lowerBound) / Double(numbers.count + 1)
    let dateFormat = formats.dateFormat(unit: values.unit, spacing: spacing)
    return numbers.enumerated().map { ordinal, number in
      let value = values.value(for: number)
      let label =
        switch value {
        case .category(let name): name
        case .date(let date): dateFormat.format(date)
        case .number: formats.text(for: number)
        }
      return Tick(number: number, value: value, label: label, ordinal: ordinal)
    }
  }
}
