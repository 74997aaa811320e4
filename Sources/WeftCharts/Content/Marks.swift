/// A bar. Bars that have the same place are stacked.
public struct BarMark: PrimitiveChartContent {
  private let mark: Mark

  /// Creates a bar that starts at zero. It lies on its side if `y` is a category or a date, and
  /// then its thickness is `height` instead of `width`.
  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    width: MarkDimension = .automatic, height: MarkDimension = .automatic,
    stacking: MarkStackingMethod = .standard
  ) {
    mark = Mark(
      kind: .bar, x: x.coordinate, y: y.coordinate, stacking: stacking,
      size: width == .automatic ? height : width)
  }

  /// Creates an upright bar between two values.
  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>,
    width: MarkDimension = .automatic
  ) {
    mark = Mark(
      kind: .bar, x: x.coordinate, y: yStart.coordinate, yEnd: yEnd.coordinate, size: width)
  }

  /// Creates a bar that lies on its side between two values.
  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>,
    height: MarkDimension = .automatic
  ) {
    mark = Mark(
      kind: .bar, x: xStart.coordinate, y: y.coordinate, xEnd: xEnd.coordinate, size: height)
  }

  /// Adds the bar.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}

/// A point on a line. The points of a series are joined in order, and a NaN leaves a gap.
public struct LineMark: PrimitiveChartContent {
  private var mark: Mark

  /// Creates a point on a line.
  public init(x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>) {
    mark = Mark(kind: .line, x: x.coordinate, y: y.coordinate)
  }

  /// Creates a point on the line of `series`, which has no colour of its own.
  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    series: PlottableValue<some Plottable>
  ) {
    self.init(x: x, y: y)
    mark.line = series.coordinate.value
  }

  /// Adds the point.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}

/// A point on the edge of a filled area. The areas of several series are stacked.
public struct AreaMark: PrimitiveChartContent {
  private var mark: Mark

  /// Creates a point of an area that starts at zero.
  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    stacking: MarkStackingMethod = .standard
  ) {
    mark = Mark(kind: .area, x: x.coordinate, y: y.coordinate, stacking: stacking)
  }

  /// Creates a point of the area of `series`, which has no colour of its own.
  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    series: PlottableValue<some Plottable>, stacking: MarkStackingMethod = .standard
  ) {
    self.init(x: x, y: y, stacking: stacking)
    mark.line = series.coordinate.value
  }

  /// Creates a point of a band between two values.
  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>
  ) {
    mark = Mark(kind: .area, x: x.coordinate, y: yStart.coordinate, yEnd: yEnd.coordinate)
  }

  /// Adds the point.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}

/// A dot.
public struct PointMark: PrimitiveChartContent {
  private let mark: Mark

  /// Creates a dot.
  public init(x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>) {
    mark = Mark(kind: .point, x: x.coordinate, y: y.coordinate)
  }

  /// Adds the dot.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}

/// A level or an upright line, such as a target or a deadline.
public struct RuleMark: PrimitiveChartContent {
  private let mark: Mark

  /// Creates an upright line through the whole plot.
  public init(x: PlottableValue<some Plottable>) {
    mark = Mark(kind: .rule, x: x.coordinate)
  }

  /// Creates a level line through the whole plot.
  public init(y: PlottableValue<some Plottable>) {
    mark = Mark(kind: .rule, y: y.coordinate)
  }

  /// Creates an upright line between two values.
  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>
  ) {
    mark = Mark(kind: .rule, x: x.coordinate, y: yStart.coordinate, yEnd: yEnd.coordinate)
  }

  /// Creates a level line between two values.
  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>
  ) {
    mark = Mark(kind: .rule, x: xStart.coordinate, y: y.coordinate, xEnd: xEnd.coordinate)
  }

  /// Adds the line.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}

/// A slice of a pie, or with an inner radius of a ring. A chart that has one draws no other marks.
public struct SectorMark: PrimitiveChartContent {
  private let mark: Mark

  /// Creates a slice whose angle is its value's share of all values.
  ///
  /// Pixels here are those of a pie that is 200 pixels across, and they grow and shrink with it.
  public init(
    angle: PlottableValue<some Plottable>, innerRadius: MarkDimension = .automatic,
    outerRadius: MarkDimension = .automatic, angularInset: Double? = nil
  ) {
    mark = Mark(
      kind: .sector, y: angle.coordinate, size: outerRadius, innerRadius: innerRadius,
      angularInset: angularInset ?? 0)
  }

  /// Adds the slice.
  public func addMarks(to list: inout MarkList) { list.marks.append(mark) }
}
