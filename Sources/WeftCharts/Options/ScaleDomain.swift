/// The values that an axis covers: a closed range, an array of categories, or `.automatic`.
public protocol ScaleDomain {
  /// The domain as a chart holds it. Weft implements this; your types never do.
  var chartDomain: ChartDomain { get }
}

/// The values that an axis covers, or how the chart is to choose them.
public struct ChartDomain: ScaleDomain, Sendable {
  /// The two ends of a range, or all categories. The chart chooses if this is empty.
  var values: [PlotValue] = []
  var includesZero: Bool?

  /// The domain itself.
  public var chartDomain: ChartDomain { self }
}

extension ScaleDomain where Self == ChartDomain {
  /// The axis fits the data, and reaches zero or not. By default only the axis of values does.
  public static func automatic(includesZero: Bool? = nil) -> Self {
    ChartDomain(includesZero: includesZero)
  }
}

extension ClosedRange: ScaleDomain where Bound: Plottable {
  /// The values from one bound to the other.
  public var chartDomain: ChartDomain {
    ChartDomain(values: [lowerBound.plotted, upperBound.plotted])
  }
}

extension Array: ScaleDomain where Element: Plottable {
  /// These categories in this order, or for numbers and dates the range that holds them all.
  public var chartDomain: ChartDomain { ChartDomain(values: map(\.plotted)) }
}
