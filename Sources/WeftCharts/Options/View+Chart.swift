// Each of these applies to every chart in the view that it is put on.
extension View {
  /// Sets the values that the x axis covers. Marks beyond them are cut off.
  public func chartXScale(domain: some ScaleDomain) -> some View {
    setting(XDomain.self, to: domain.chartDomain)
  }

  /// Sets the values that the y axis covers. Marks beyond them are cut off.
  public func chartYScale(domain: some ScaleDomain) -> some View {
    setting(YDomain.self, to: domain.chartDomain)
  }

  /// Shows or hides the labels and the grid lines of the x axis.
  public func chartXAxis(_ visibility: Visibility) -> some View {
    setting(XVisibility.self, to: visibility)
  }

  /// Shows or hides the labels and the grid lines of the y axis.
  public func chartYAxis(_ visibility: Visibility) -> some View {
    setting(YVisibility.self, to: visibility)
  }

  /// Sets the ticks and the format of the x axis.
  public func chartXAxis(content: () -> AxisMarks) -> some View {
    setting(XMarks.self, to: content())
  }

  /// Sets the ticks and the format of the y axis. The values of sectors take this format too.
  public func chartYAxis(content: () -> AxisMarks) -> some View {
    setting(YMarks.self, to: content())
  }

  /// Shows a title below the x axis.
  public func chartXAxisLabel(_ label: some StringProtocol) -> some View {
    setting(XTitle.self, to: String(label))
  }

  /// Shows a title above the y axis.
  public func chartYAxisLabel(_ label: some StringProtocol) -> some View {
    setting(YTitle.self, to: String(label))
  }

  /// Shows or hides the legend, which lists the series of `foregroundStyle(by:)`.
  public func chartLegend(_ visibility: Visibility) -> some View {
    setting(LegendVisibility.self, to: visibility)
  }

  /// Puts the legend on one side of the plot. By default it is at the bottom.
  public func chartLegend(position: AnnotationPosition) -> some View {
    setting(LegendPosition.self, to: position)
  }

  /// Gives series their colours, and their order in the legend.
  public func chartForegroundStyleScale<Value: Plottable>(_ colors: KeyValuePairs<Value, Color>)
    -> some View
  {
    chartForegroundStyleScale(domain: colors.map(\.key), range: colors.map(\.value))
  }

  /// Gives series their gradients, and their order in the legend.
  @_disfavoredOverload
  public func chartForegroundStyleScale<Value: Plottable>(
    _ gradients: KeyValuePairs<Value, LinearGradient>
  ) -> some View {
    let scale = ColorScale(
      series: gradients.map(\.key.plotted), paints: gradients.map { Paint($0.value) })
    return setting(Colors.self, to: scale)
  }

  /// Gives the series of `domain` the colours of `range`, which are repeated if they run out.
  public func chartForegroundStyleScale(domain: [some Plottable], range: [Color]) -> some View {
    setting(
      Colors.self, to: ColorScale(series: domain.map(\.plotted), paints: range.map(Paint.init)))
  }

  /// Gives series these colours, in the order in which they first appear.
  public func chartForegroundStyleScale(range: [Color]) -> some View {
    setting(Colors.self, to: ColorScale(paints: range.map(Paint.init)))
  }

  /// Sets `value` to the x of the marks that the visitor clicks, or reaches with the arrow keys.
  ///
  /// A second click, or Escape, sets it to nil.
  public func chartXSelection(value: Binding<(some Plottable)?>) -> some View {
    setting(XSelection.self, to: Selection(value))
  }

  /// Does what ``chartXSelection(value:)`` does, for bars that lie on their side.
  public func chartYSelection(value: Binding<(some Plottable)?>) -> some View {
    setting(YSelection.self, to: Selection(value))
  }

  /// Sets `value` to a running total that lies in the middle of the sector that the visitor chooses.
  ///
  /// With sectors of 10 and 30, a click on the second gives 25.
  public func chartAngleSelection(value: Binding<(some Plottable)?>) -> some View {
    setting(AngleSelection.self, to: Selection(value))
  }

  private func setting<Key: ChartKey>(_ key: Key.Type, to value: Key.Setting) -> some View {
    environment(\.[KeyName<Key>()], value)
  }
}

/// Stands for a key in a key path, whose subscripts have to be hashable.
private struct KeyName<Key: ChartKey>: Hashable {}

extension EnvironmentValues {
  fileprivate subscript<Key>(name: KeyName<Key>) -> Key.Setting? {
    get { self[Key.self] }
    set { self[Key.self] = newValue }
  }

  /// All that the modifiers around a chart have set.
  var chartOptions: ChartOptions {
    ChartOptions(
      x: AxisOptions(
        domain: self[XDomain.self] ?? ChartDomain(), isHidden: self[XVisibility.self] == .hidden,
        marks: self[XMarks.self] ?? AxisMarks(),
        title: self[XTitle.self].map { localize(LocalizedStringKey($0)) },
        selection: self[XSelection.self]),
      y: AxisOptions(
        domain: self[YDomain.self] ?? ChartDomain(), isHidden: self[YVisibility.self] == .hidden,
        marks: self[YMarks.self] ?? AxisMarks(),
        title: self[YTitle.self].map { localize(LocalizedStringKey($0)) },
        selection: self[YSelection.self]),
      angleSelection: self[AngleSelection.self], colors: self[Colors.self] ?? ColorScale(),
      legend: self[LegendVisibility.self] == .hidden ? nil : self[LegendPosition.self] ?? .bottom,
      formats: Formats(in: self))
  }
}

/// The key of a setting that is nil until a modifier sets it.
private protocol ChartKey: EnvironmentKey where Value == Setting? {
  associatedtype Setting
}

extension ChartKey {
  static var defaultValue: Setting? { nil }
}

private enum XDomain: ChartKey { typealias Setting = ChartDomain }
private enum YDomain: ChartKey { typealias Setting = ChartDomain }
private enum XVisibility: ChartKey { typealias Setting = Visibility }
private enum YVisibility: ChartKey { typealias Setting = Visibility }
private enum XMarks: ChartKey { typealias Setting = AxisMarks }
private enum YMarks: ChartKey { typealias Setting = AxisMarks }
private enum XTitle: ChartKey { typealias Setting = String }
private enum YTitle: ChartKey { typealias Setting = String }
private enum XSelection: ChartKey { typealias Setting = Selection }
private enum YSelection: ChartKey { typealias Setting = Selection }
private enum AngleSelection: ChartKey { typealias Setting = Selection }
private enum LegendVisibility: ChartKey { typealias Setting = Visibility }
private enum LegendPosition: ChartKey { typealias Setting = AnnotationPosition }
private enum Colors: ChartKey { typealias Setting = ColorScale }
