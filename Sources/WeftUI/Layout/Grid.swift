/// Views in rows whose cells line up in up to twelve columns. A view that is no ``GridRow`` spans them all.
///
/// ```swift
/// Grid(alignment: .leading) {
///   GridRow { Text("Name"); Text(order.name) }
///   Divider()
///   GridRow { Text("Total"); Text(order.total) }
/// }
/// ```
public struct Grid<Content: View>: StandardView {
  private let alignment: Alignment
  private let gaps: [Double?]
  private let content: Content

  /// Creates a grid.
  public init(
    alignment: Alignment = .center, horizontalSpacing: Double? = nil,
    verticalSpacing: Double? = nil, @ViewBuilder content: () -> Content
  ) {
    self.alignment = alignment
    gaps = [verticalSpacing, horizontalSpacing]
    self.content = content()
  }

  /// A CSS grid.
  public var body: some View {
    div(
      .style(
        "gap", gaps.map { $0?.nonNegative.pixels ?? "var(--weft-spacing)" }.joined(separator: " "))
    ) { content }
    .themed("weft-box weft-grid \(alignment.classNames)", by: .content)
    .aligningChildren(across: [.width, .height])
  }
}

/// One row of a ``Grid``. Each of its views is a cell, and gets the row's modifiers.
public struct GridRow<Content: View>: StandardView {
  private let alignment: VerticalAlignment?
  private let content: Content

  /// Creates a row.
  public init(alignment: VerticalAlignment? = nil, @ViewBuilder content: () -> Content) {
    self.alignment = alignment
    self.content = content()
  }

  /// The cells, in an element that has no box.
  public var body: some View {
    StylingReader { stylings in
      div(.class("weft-grid-row"), .class(alignment?.className ?? "", if: alignment != nil)) {
        content.styled(all: stylings)
      }.undecorated()
    }
  }
}

extension View {
  /// Has this cell of a ``Grid`` span several columns.
  public func gridCellColumns(_ count: Int) -> some View {
    styled(Styling(.placement, [.style("grid-column-end", "span \(max(count, 1))")]))
  }

  /// Aligns the whole column of a ``Grid`` that this cell is in.
  public func gridColumnAlignment(_ alignment: HorizontalAlignment) -> some View {
    styled(Styling(.placement, [.class("weft-aligns-\(alignment.rawValue)")]))
  }
}
