/// Draws marks against axes that fit them, with a legend and tooltips.
///
/// ```swift
/// Chart(sales) { sale in
///   BarMark(x: .value("Month", sale.month, unit: .month), y: .value("Revenue", sale.revenue))
///     .foregroundStyle(by: .value("Shop", sale.shop))
/// }
/// .frame(height: 240)
/// ```
///
/// A chart takes the room on offer. The server draws it, so it shows without any script.
public struct Chart<Content: ChartContent>: View {
  private let content: Content
  @Environment(\.chartOptions) private var options

  /// Creates a chart of the marks in `content`.
  public init(@ChartContentBuilder content: () -> Content) {
    self.content = content()
  }

  /// A figure that holds the plot and its legend.
  public var body: some View {
    get throws {
      var list = MarkList()
      try content.addMarks(to: &list)
      return ChartFigure(marks: list.marks, options: options)
    }
  }
}

extension Chart {
  /// Creates a chart with marks for each element of `data`.
  public init<Data: RandomAccessCollection, Marks: ChartContent>(
    _ data: Data, @ChartContentBuilder content: @escaping (Data.Element) -> Marks
  ) where Data.Element: Identifiable, Content == ForEach<Data, Data.Element.ID, Marks> {
    self.content = ForEach(data, content: content)
  }

  /// Creates a chart with marks for each element of `data`, which need not be `Identifiable`.
  public init<Data: RandomAccessCollection, ID: Hashable, Marks: ChartContent>(
    _ data: Data, id: @escaping (Data.Element) -> ID,
    @ChartContentBuilder content: @escaping (Data.Element) -> Marks
  ) where Content == ForEach<Data, ID, Marks> {
    self.content = ForEach(data, id: id, content: content)
  }

  /// Sets the colour of the marks that have none and are in no series.
  public func foregroundStyle(_ color: Color) -> Chart<some ChartContent> {
    Chart<_> { content.foregroundStyle(color) }
  }

  /// Paints the marks that have no colour and are in no series with a gradient.
  public func foregroundStyle(_ gradient: LinearGradient) -> Chart<some ChartContent> {
    Chart<_> { content.foregroundStyle(gradient) }
  }
}
