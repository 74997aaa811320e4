/// A bar that shows how far some work is, or a spinner if that is not known.
///
/// ```swift
/// ProgressView("Uploading", value: sent, total: size)
/// ```
public struct ProgressView: StandardView {
  /// What is being done.
  public let title: String
  /// From 0 to 1, or nil if it is not known.
  public let fractionCompleted: Double?

  /// Creates a spinner.
  public init(_ title: String = "") {
    self.title = title
    fractionCompleted = nil
  }

  /// Creates a bar, or a spinner while `value` is nil or `total` is zero.
  public init<Value: BinaryFloatingPoint>(_ title: String = "", value: Value?, total: Value = 1) {
    self.title = title
    fractionCompleted = value.map { Double($0 / total) }
      .flatMap { $0.isFinite ? min(max($0, 0), 1) : nil }
  }

  /// A `progress` element or a spinner, with its label.
  public var body: some View { indicator.pathStep(of: Self.self) }

  @ViewBuilder private var indicator: some View {
    let name = HTMLAttribute.aria("label", title.isEmpty ? "Progress" : nil)
    if let fractionCompleted {
      LabelledControl(kind: Self.self, label: title.asLabel, isLabelable: false) {
        progress($0.naming, name, .value("\(fractionCompleted)"))
          .themed("weft-progress", layer: .paint)
      }
    } else {
      LabelledControl(
        kind: Self.self, label: title.asLabel, classes: "weft-activity", isLabelable: false
      ) {
        span($0.naming, name, .role("progressbar")).themed("weft-spinner", layer: .paint)
      }
    }
  }
}
