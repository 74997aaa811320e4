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
  private var selection: RowSelection?

  /// Creates a list of rows, `ForEach` and ``Section`` views.
  public init(@ViewBuilder content: () -> Content) {
    rows = content()
  }

  /// Creates a list in which one row can be selected. A row stands for its `tag`, or else its id.
  public init(selection: Binding<(some Hashable)?>, @ViewBuilder content: () -> Content) {
    self.init(content: content)
    self.selection = RowSelection(selection)
  }

  /// Creates a list in which any number of rows can be selected.
  public init(selection: Binding<Set<some Hashable>>, @ViewBuilder content: () -> Content) {
    self.init(content: content)
    self.selection = RowSelection(selection)
  }

  /// The rows.
  public var content: AnyView { AnyView(rows) }

  /// The rows in an element with the role of a list.
  public var body: some View {
    ListBox(content: rows, selection: selection, isLazy: isLazy)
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

  /// Creates a row for each element, keyed by `id`, of which one row can be selected.
  public init<Data, ID, Row>(
    _ data: Data, id: @escaping (Data.Element) -> ID, selection: Binding<(some Hashable)?>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == ForEach<Data, ID, Row> {
    self.init(selection: selection) { ForEach(data, id: id, content: rowContent) }
  }

  /// Creates a row for each element, of which one row can be selected.
  public init<Data, Row>(
    _ data: Data, selection: Binding<(some Hashable)?>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  )
  where Content == ForEach<Data, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init(data, id: { $0.id }, selection: selection, rowContent: rowContent)
  }

  /// Creates an outline, of which one row can be selected.
  public init<Data: RandomAccessCollection, Row>(
    _ data: Data, children: @escaping (Data.Element) -> Data?, selection: Binding<(some Hashable)?>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == OutlineGroup<Data.Element, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init(selection: selection) { OutlineGroup(data, children: children, content: rowContent) }
  }

  /// Creates a row for each element, keyed by `id`, of which any number of rows can be selected.
  public init<Data, ID, Row>(
    _ data: Data, id: @escaping (Data.Element) -> ID, selection: Binding<Set<some Hashable>>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == ForEach<Data, ID, Row> {
    self.init(selection: selection) { ForEach(data, id: id, content: rowContent) }
  }

  /// Creates a row for each element, of which any number of rows can be selected.
  public init<Data, Row>(
    _ data: Data, selection: Binding<Set<some Hashable>>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  )
  where Content == ForEach<Data, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init(data, id: { $0.id }, selection: selection, rowContent: rowContent)
  }

  /// Creates an outline, of which any number of rows can be selected.
  public init<Data: RandomAccessCollection, Row>(
    _ data: Data, children: @escaping (Data.Element) -> Data?,
    selection: Binding<Set<some Hashable>>,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == OutlineGroup<Data.Element, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init(selection: selection) { OutlineGroup(data, children: children, content: rowContent) }
  }

  /// Creates an outline.
  public init<Data: RandomAccessCollection, Row>(
    _ data: Data, children: @escaping (Data.Element) -> Data?,
    @ViewBuilder rowContent: @escaping (Data.Element) -> Row
  ) where Content == OutlineGroup<Data.Element, Data.Element.ID, Row>, Data.Element: Identifiable {
    self.init { OutlineGroup(data, children: children, content: rowContent) }
  }

  /// Mounts only the rows near the viewport, one for each element, with the headers of any sections. A row that scrolls away loses
  /// its `@State`, unless it has the focus.
  public func lazy() -> Self {
    var list = self
    list.isLazy = true
    return list
  }
}

private struct ListBox<Content: View>: BuiltInView {
  static var pathStep: String { "List" }

  let content: Content
  let selection: RowSelection?
  let isLazy: Bool
  @Environment(\.listStyle) private var style
  @Environment(\.selectionMenu) private var menu

  var body: some View {
    WriterReader { writer in
      let links = writer.contributions()
      if style == .sidebar { writer.require(.shell) }
      return box.environment(\.sidebarLinks, style == .sidebar ? links : nil)
    }
  }

  @ViewBuilder private var box: some View {
    let classes = "weft-list weft-list-\(style.rawValue) weft-scroller weft-fill-x"
    if selection != nil || menu != nil || Content.self is any OutlineRows.Type
      || isLazy && ListRows.hasStructure(content)
    {
      ManagedList(content: content, selection: selection, isLazy: isLazy, classes: classes)
    } else if let rows = content as? any IndexedRows, isLazy || rows.pager != nil {
      div(.role("group"), .tabindex(0)) {
        LazyRows(rows, in: .list)
        rows.pager
      }
      .themed(classes, layer: .size)
    } else {
      div(.role("list"), .attribute("tabindex", style == .sidebar ? nil : "0")) {
        content.authored().styled(.listRow)
      }
      .themed(classes, layer: .size)
    }
  }
}

private protocol OutlineRows {}

extension OutlineGroup: OutlineRows {}

extension Styling {
  /// Each row gets a wrapper, so that a button or a link that is a whole row keeps its own role.
  static var listRow: Styling {
    Styling(.paint, [.class("weft-row"), .role("listitem")], needsWrapper: true)
  }
}
