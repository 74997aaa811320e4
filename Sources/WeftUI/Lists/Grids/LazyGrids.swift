/// A grid that grows downwards. If its content is one `ForEach`, only the cells near the viewport
/// are mounted.
///
/// ```swift
/// LazyVGrid(columns: [GridItem(.adaptive(minimum: 120))]) {
///   ForEach(photos) { Thumbnail(photo: $0) }
/// }
/// ```
public struct LazyVGrid<Content: View>: StandardGrid {
  /// The columns.
  public let items: [GridItem]
  /// The pixels between rows, or nil for 8.
  public let spacing: Double?
  private let cells: Content

  /// Creates a grid that fills `columns` one row after another.
  public init(columns: [GridItem], spacing: Double? = nil, @ViewBuilder content: () -> Content) {
    items = columns
    self.spacing = spacing
    cells = content()
  }

  /// Vertical.
  public var axis: Axis { .vertical }
  /// The cells.
  public var content: AnyView { AnyView(cells) }
  /// The cells in a CSS grid.
  public var body: some View { grid(of: cells) }
}

/// A grid that grows sideways, for a horizontal `ScrollView`. If its content is one `ForEach`, only
/// the cells near the viewport are mounted.
public struct LazyHGrid<Content: View>: StandardGrid {
  /// The rows.
  public let items: [GridItem]
  /// The pixels between columns, or nil for 8.
  public let spacing: Double?
  private let cells: Content

  /// Creates a grid that fills `rows` one column after another.
  public init(rows: [GridItem], spacing: Double? = nil, @ViewBuilder content: () -> Content) {
    items = rows
    self.spacing = spacing
    cells = content()
  }

  /// Horizontal.
  public var axis: Axis { .horizontal }
  /// The cells.
  public var content: AnyView { AnyView(cells) }
  /// The cells in a CSS grid.
  public var body: some View { grid(of: cells) }
}

/// A ``LazyVGrid`` or ``LazyHGrid`` of any content, for a `BodyRenderer` to recognise.
public protocol StandardGrid: StandardView {
  /// The columns, or the rows of a horizontal grid.
  var items: [GridItem] { get }
  /// The pixels between cells in the direction in which the grid grows, or nil for 8.
  var spacing: Double? { get }
  /// The direction in which the grid grows.
  var axis: Axis { get }
  /// The cells.
  var content: AnyView { get }
}

extension StandardGrid {
  fileprivate func grid(of cells: some View) -> some View {
    let isHorizontal = axis == .horizontal
    let gaps = [spacing, items.compactMap(\.spacing).first].map { ($0 ?? 8).pixels }
    let cell = Styling(.paint, [.class("weft-cell"), .role("listitem")], needsWrapper: true)
    return div(
      .role("group"), .style("--weft-tracks", items.tracks),
      .style("--weft-cell", items.largestCell),
      .style("--weft-gaps", isHorizontal ? "\(gaps[1]) \(gaps[0])" : "\(gaps[0]) \(gaps[1])")
    ) {
      if let rows = cells as? any IndexedRows {
        LazyRows(rows, in: isHorizontal ? .horizontalGrid : .verticalGrid)
        rows.pager
      } else {
        div(.class("weft-rows"), .role("list")) { cells.authored().styled(cell) }
      }
    }
    .themed(isHorizontal ? "weft-hgrid" : "weft-vgrid weft-fill-x")
    .pathStep(of: Self.self)
  }
}
