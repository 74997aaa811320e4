// Swift Charts has these, and Weft does not. Each is declared so that the compiler says what to write.

/// Exists to give a clear error.
@available(*, unavailable, message: "write AxisMarks(format:values:) with no content")
public typealias AxisGridLine = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write AxisMarks(format:values:) with no content")
public typealias AxisTick = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write AxisMarks(format:values:) with no content")
public typealias AxisValueLabel = LeftOutView

extension AxisMarks {
  /// Exists to give a clear error.
  @available(*, unavailable, message: "write AxisMarks(format:values:) with no content")
  public init(
    position: AxisMarkPosition = .automatic, values: AxisMarkValues = .automatic,
    @ViewBuilder content: (LeftOutView.Context) -> some View
  ) { self.init() }
}

extension ChartContent {
  /// Exists to give a clear error.
  @available(*, unavailable, message: "screen readers get the tooltips; label the Chart itself")
  public func accessibilityLabel(_ label: String) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "screen readers get the tooltips, which have the values")
  public func accessibilityValue(_ value: String) -> Self { self }
}
