/// Marks for a ``Chart``. A type of your own conforms by having marks as its body.
///
/// ```swift
/// struct Target: ChartContent {
///   var body: some ChartContent { RuleMark(y: .value("Target", 500)) }
/// }
/// ```
///
/// Outside a chart, marks show nothing.
public protocol ChartContent: View {
  /// Adds this content's marks to a chart's. Weft implements this; your types never do.
  func addMarks(to list: inout MarkList) throws
}

/// Builds chart content from several statements, with `if`, `switch` and `ForEach`.
public typealias ChartContentBuilder = ViewBuilder

/// Collects the marks of a chart. It has no public members.
public struct MarkList {
  var marks: [Mark] = []
}

extension ChartContent where Body: ChartContent {
  /// Adds the marks of the body.
  public func addMarks(to list: inout MarkList) throws { try body.addMarks(to: &list) }
}

/// Chart content that is built in, and so has no marks in its body. Only Weft's own types conform.
public protocol PrimitiveChartContent: ChartContent where Body == EmptyView {}

extension PrimitiveChartContent {
  /// Nothing, since only a chart draws marks.
  public var body: EmptyView { EmptyView() }
}

extension EmptyView: ChartContent {
  /// Adds nothing.
  public func addMarks(to list: inout MarkList) {}
}

extension ViewPair: ChartContent where First: ChartContent, Second: ChartContent {
  /// Adds the marks of both parts.
  public func addMarks(to list: inout MarkList) throws {
    try first.addMarks(to: &list)
    try second.addMarks(to: &list)
  }
}

extension ConditionalView: ChartContent where First: ChartContent, Second: ChartContent {
  /// Adds the marks of the current branch.
  public func addMarks(to list: inout MarkList) throws {
    switch self {
    case .first(let content): try content.addMarks(to: &list)
    case .second(let content): try content.addMarks(to: &list)
    }
  }
}

extension Optional: ChartContent where Wrapped: ChartContent {
  /// Adds the wrapped marks, if there are any.
  public func addMarks(to list: inout MarkList) throws { try self?.addMarks(to: &list) }
}

extension ForEach: ChartContent where Content: ChartContent {
  /// Adds the marks of each element.
  public func addMarks(to list: inout MarkList) throws {
    for element in data { try content(element).addMarks(to: &list) }
  }
}
