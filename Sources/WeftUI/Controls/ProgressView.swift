/// A bar that shows how far some work is, or a spinner if that is not known.
///
/// ```swift
/// ProgressView("Uploading", value: sent, total: size)
/// ```
public struct ProgressView: StandardView {
  /// What is being done.
  public var title: String { titleKey.plain }
  private let titleKey: LocalizedStringKey
  /// From 0 to 1, or nil if it is not known.
  public let fractionCompleted: Double?

  /// Creates a spinner.
  public init(_ titleKey: LocalizedStringKey = "") {
    self.titleKey = titleKey
    fractionCompleted = nil
  }

  /// Creates a bar, or a spinner while `value` is nil or `total` is zero.
  public init<Value: BinaryFloatingPoint>(
    _ titleKey: LocalizedStringKey = "", value: Value?, total: Value = 1
  ) {
    self.titleKey = titleKey
    fractionCompleted = value.map { Double($0 / total) }
      .flatMap { $0.isFinite ? min(max($0, 0), 1) : nil }
  }

  /// A `progress` element or a spinner, with its label.
  public var body: some View { EnvironmentReader(content: indicator).pathStep(of: Self.self) }

  @ViewBuilder private func indicator(in environment: EnvironmentValues) -> some View {
    let name = HTMLAttribute.aria("label", titleKey.isEmpty ? environment.own("Progress") : nil)
    if let fractionCompleted {
      LabelledControl(kind: Self.self, label: titleKey.asLabel, isLabelable: false) {
        progress($0.naming, name, .value("\(fractionCompleted)"))
          .themed("weft-progress", layer: .paint)
      }
    } else {
      LabelledControl(
        kind: Self.self, label: titleKey.asLabel, classes: "weft-activity", isLabelable: false
      ) {
        span($0.naming, name, .role("progressbar")).themed("weft-spinner", layer: .paint)
      }
    }
  }
}
