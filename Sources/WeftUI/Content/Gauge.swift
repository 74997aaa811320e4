/// Shows where a value lies in a range, such as how full a shelf is.
///
/// ```swift
/// Gauge(value: used, in: 0...capacity) { Text("Storage") } currentValueLabel: { Text("\(used) GB") }
/// ```
public struct Gauge: StandardView {
  private let value: Double
  private let bounds: ClosedRange<Double>
  private let label: AnyView
  private let labels: (current: AnyView, least: AnyView, most: AnyView)

  /// Creates a gauge. All but its own label can be left out.
  public init<Value: BinaryFloatingPoint, Current: View, Least: View, Most: View>(
    value: Value, in bounds: ClosedRange<Value> = 0...1, @ViewBuilder label: () -> some View,
    @ViewBuilder currentValueLabel: () -> Current = { EmptyView() },
    @ViewBuilder minimumValueLabel: () -> Least = { EmptyView() },
    @ViewBuilder maximumValueLabel: () -> Most = { EmptyView() }
  ) {
    self.value = Double(
      value.isNaN ? bounds.lowerBound : min(max(value, bounds.lowerBound), bounds.upperBound))
    self.bounds = Double(bounds.lowerBound)...Double(bounds.upperBound)
    self.label = AnyView(label())
    labels = (
      AnyView(currentValueLabel()), AnyView(minimumValueLabel()), AnyView(maximumValueLabel())
    )
  }

  /// An element with the role `meter`, among its labels.
  public var body: some View {
    WriterReader { writer in
      let id = writer.uniqueID()
      let isRing = writer.environment.gaugeStyle == .accessoryCircular
      let share = ((value - bounds.lowerBound) / (bounds.upperBound - bounds.lowerBound)).fraction
      return div(.style("--weft-share", "\((share * 100).css)%")) {
        span(.id(id), .class("weft-label")) { label.authored(as: .label) }
        span(.class("weft-gauge-value")) { labels.current.authored() }
        span(.class("weft-gauge-least")) { labels.least.authored(as: .header) }
        span(
          .role("meter"), .aria("labelledby", id), .aria("valuenow", "\(value)"),
          .aria("valuemin", "\(bounds.lowerBound)"),
          .aria("valuemax", "\(bounds.upperBound)"))
        span(.class("weft-gauge-most")) { labels.most.authored(as: .footer) }
      }
      .themed(isRing ? "weft-gauge weft-ring" : "weft-gauge weft-fill-x", by: .content)
    }
    .pathStep(of: Self.self)
  }
}

/// How a ``Gauge`` looks.
@nonexhaustive
public enum GaugeStyle: Sendable {
  /// A bar, or a ring.
  case automatic, accessoryCircular

  /// A bar.
  public static let linearCapacity = automatic
  /// A bar.
  public static let accessoryLinear = automatic
  /// A bar.
  public static let accessoryLinearCapacity = automatic
  /// A ring.
  public static let accessoryCircularCapacity = accessoryCircular
}

extension View {
  /// Sets the style of the gauges in this view.
  public func gaugeStyle(_ style: GaugeStyle) -> some View {
    environment(\.gaugeStyle, style)
  }
}

extension EnvironmentValues {
  fileprivate var gaugeStyle: GaugeStyle {
    get { self[ofType: GaugeStyle.self] ?? .automatic }
    set { self[ofType: GaugeStyle.self] = newValue }
  }
}
