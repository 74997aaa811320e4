/// Rows in one column. Each outermost view of the content is a row.
///
/// ```swift
/// List(people) { person in Text(person.name) }
///   .listStyle(.insetGrouped)
/// ```
///
/// Every row is on the page, so find and print work, unless the list is marked ``lazy()``.
public struct List<Content: View>: StandardList {
  private let rows: Content
  private var isLazy = false

  /// Creates a list of rows, `ForEach` and ``Section`` views.
  public init(@ViewBuilder content: () -> Content) {
    rows = content()
  }

  /// The rows.
  public var content: AnyView { AnyView(rows) }

  /// The rows in an element with the role of a list.
  public var body: some View {
    ListBox(content: rows, isLazy: isLazy)
  }
}

/// A ``List`` or ``Feed`` of any content, for a `BodyRenderer` to recognise.
public protocol StandardList: StandardView {
  /// The rows.
  var content: AnyView { get }
}

extension List {
  /// Creates a row for each element, keyed by `id`.
  public init<Data, ID, Row>(
    _ data: Data, id: @escaping (Data.Element) -> ID,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == ForEach<Data, ID, Row> {
    self.init { ForEach(data, id: id, content: rowContent) }
  }

  /// Creates a row for each element, keyed by its `id`.
  public init<Data, Row>(_ data: Data, @ViewBuilder rowContent: @escaping (Data.Element) -> Row)
  where Content == ForEach<Data, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init(data, id: { $0.id }, rowContent: rowContent)
  }

  /// Creates a row for each number.
  public init<Row>(_ data: Range<Int>, @ViewBuilder rowContent: @escaping (Int) -> Row)
  where Content == ForEach<Range<Int>, Int, Row> {
    self.init(data, id: { $0 }, rowContent: rowContent)
  }

  /// Creates a row for a binding to each element: `List($todos) { $todo in … }`.
  public init<Element: Identifiable, Row>(
    _ elements: Binding<[Element]>, @ViewBuilder rowContent: @escaping (Binding<Element>) -> Row
  ) where Content == ForEach<[(offset: Int, element: Element)], Element.ID, Row> {
    self.init { ForEach(elements, content: rowContent) }
  }

  /// Mounts only the rows near the viewport, one for each element. A row that scrolls away loses
  /// its `@State`, unless it has the focus.
  public func lazy<Data, ID, Row>() -> Self where Content == ForEach<Data, ID, Row> {
    var list = self
    list.isLazy = true
    return list
  }
}

private struct ListBox<Content: View>: BuiltInView {
  static var pathStep: String { "List" }

  let content: Content
  let isLazy: Bool
  @Environment(\.listStyle) private var style

  var body: some View {
    let classes = "weft-list weft-list-\(style.rawValue) weft-scroller weft-fill-x"
    if let rows = content as? any IndexedRows, isLazy || rows.pager != nil {
      div(.role("group"), .tabindex(0)) {
        LazyRows(rows, in: .list)
        rows.pager
      }
      .themed(classes, layer: .size)
    } else {
      div(.role("list"), .tabindex(0)) { content.authored().styled(.listRow) }.themed(
        classes, layer: .size)
    }
  }
}

extension Styling {
  /// Each row gets a wrapper, so that a button or a link that is a whole row keeps its own role.
  static var listRow: Styling {
    Styling(.paint, [.class("weft-row"), .role("listitem")], needsWrapper: true)
  }
}
