/// A chat or a log: a scrolling box whose rows are added at the end, at a cost that does not depend
/// on how many there are. It stays at its end while the visitor is there.
///
/// ```swift
/// @State private var lines = FeedItems<String>(limit: 1_000)
///
/// Feed(lines) { line in Text(line) }
/// ```
///
/// A row is rendered once, as if it were marked `static()`.
public struct Feed<Element, Row: View>: StandardList {
  private let items: FeedItems<Element>
  private let row: (Element) -> Row

  /// Creates a row for each item.
  public init(_ items: FeedItems<Element>, @ViewBuilder row: @escaping (Element) -> Row) {
    self.items = items
    self.row = row
  }

  /// The rows.
  public var content: AnyView { AnyView(rows(row)) }

  /// The rows in an element with the role of a log.
  public var body: some View {
    div(.role("log"), .tabindex(0)) {
      div(.behavior("feed")) { rows { item in div { row(item).authored() } }.keyed(as: .row) }
    }
    .themed("weft-feed weft-scroller weft-fill-x", layer: .size)
    .pathStep(of: Self.self)
  }

  private func rows<Content: View>(_ content: @escaping (Element) -> Content)
    -> AppendOnlyRows<Content>
  {
    AppendOnlyRows(items.startIndex..<items.endIndex, of: items.series) { content(items[$0]) }
  }
}
