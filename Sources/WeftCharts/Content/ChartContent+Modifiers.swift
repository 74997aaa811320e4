// Where a mark is given the same modifier twice, the one closest to it counts.
extension ChartContent {
  /// Sets the colour of the marks.
  public func foregroundStyle(_ color: Color) -> some ChartContent { painted(Paint(color)) }

  /// Paints lines, areas and bars with a gradient. Other marks, and tooltips, take its first colour
  /// that is not clear.
  public func foregroundStyle(_ gradient: LinearGradient) -> some ChartContent {
    painted(Paint(gradient))
  }

  /// Paints the marks with a gradient from top to bottom.
  public func foregroundStyle(_ gradient: Gradient) -> some ChartContent {
    foregroundStyle(LinearGradient(gradient: gradient, startPoint: .top, endPoint: .bottom))
  }

  /// Puts the marks in the series of `value`, which has a colour and an entry in the legend.
  public func foregroundStyle(by value: PlottableValue<some Plottable>) -> some ChartContent {
    changingMarks { $0.series = $0.series ?? value.coordinate }
  }

  /// Puts bars with different values of this side by side, instead of stacking them.
  public func position(by value: PlottableValue<some Plottable>) -> some ChartContent {
    changingMarks { $0.lane = $0.lane ?? value.coordinate.value }
  }

  /// Sets how much the marks cover what is behind them, from 0 to 1.
  public func opacity(_ opacity: Double) -> some ChartContent {
    changingMarks { $0.style.opacity = ($0.style.opacity ?? 1) * opacity.limited(to: 0...1) }
  }

  /// Sets the width and the dashes of lines and rules.
  public func lineStyle(_ style: StrokeStyle) -> some ChartContent {
    changingMarks { $0.style.stroke = $0.style.stroke ?? style }
  }

  /// Sets how lines and areas get from one point to the next.
  public func interpolationMethod(_ method: InterpolationMethod) -> some ChartContent {
    changingMarks { $0.style.interpolation = $0.style.interpolation ?? method }
  }

  /// Rounds the corners of bars and sectors, by a radius in pixels.
  public func cornerRadius(_ radius: Double) -> some ChartContent {
    changingMarks { $0.style.cornerRadius = $0.style.cornerRadius ?? radius.limited(to: 0...1000) }
  }

  /// Puts a dot on each point of a line.
  public func symbol(_ shape: BasicChartSymbolShape) -> some ChartContent {
    changingMarks { $0.style.hasSymbols = true }
  }

  /// Sets the area of dots, in square pixels.
  public func symbolSize(_ area: Double) -> some ChartContent {
    changingMarks { $0.style.symbolArea = $0.style.symbolArea ?? area.limited(to: 0...1e6) }
  }

  /// Shows a view beside each mark, other than a sector. A chart shows its first 200 annotations.
  public func annotation(
    position: AnnotationPosition = .top, alignment: Alignment = .center,
    @ViewBuilder content: () -> some View
  ) -> some ChartContent {
    let annotation = Annotation(
      position: position, alignment: alignment, content: AnyView(content()))
    return changingMarks { $0.annotation = $0.annotation ?? annotation }
  }

  private func painted(_ paint: Paint) -> ChangedMarks<Self> {
    changingMarks { if $0.series == nil { $0.style.paint = $0.style.paint ?? paint } }
  }

  private func changingMarks(_ change: @escaping (inout Mark) -> Void) -> ChangedMarks<Self> {
    ChangedMarks(content: self, change: change)
  }
}

private struct ChangedMarks<Content: ChartContent>: PrimitiveChartContent {
  let content: Content
  let change: (inout Mark) -> Void

  func addMarks(to list: inout MarkList) throws {
    let start = list.marks.count
    try content.addMarks(to: &list)
    for index in start..<list.marks.count { change(&list.marks[index]) }
  }
}
