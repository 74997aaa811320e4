/// A label that shows and hides its content, with no round trip.
///
/// ```swift
/// DisclosureGroup("Advanced") { Toggle("Send a copy", isOn: $sendsCopy) }
/// ```
public struct DisclosureGroup: View {
  private let label: AnyView
  private let content: any View
  private let binding: Binding<Bool>?
  private var title = ""
  @State private var isOpen = false
  @UniqueID private var id

  /// Creates a group with a title. Without `isExpanded` it starts closed, and keeps its own state.
  public init(
    _ titleKey: LocalizedStringKey, isExpanded: Binding<Bool>? = nil,
    @ViewBuilder content: () -> some View
  ) {
    self.init(isExpanded: isExpanded, content: content) { Text(titleKey) }
    title = titleKey.plain
  }

  /// Creates a group with any view as its label.
  public init(
    isExpanded: Binding<Bool>? = nil, @ViewBuilder content: () -> some View,
    @ViewBuilder label: () -> some View
  ) {
    self.label = AnyView(label())
    self.content = content()
    binding = isExpanded
  }

  /// A button, and the content that it controls. `ClientJS/modules/disclosure.ts` shows a change at once.
  public var body: some View {
    let isExpanded = binding ?? $isOpen
    StylingReader { stylings in
      let isInList = stylings.contains(.listRow)
      let rows = AnyView(content).authored()
      return div {
        button(
          .type(.button), .aria("expanded", isExpanded.wrappedValue), .aria("controls", id),
          .behavior("disclosure")
        ) {
          span(.class("weft-twisty"), .aria("hidden", true))
          label.authored(as: .label)
        }
        .on(.click.ignoringFields()) { isExpanded.wrappedValue.toggle() }
        div(
          .id(id), .class("weft-disclosed"), .attribute("role", isInList ? "list" : nil),
          .hidden(!isExpanded.wrappedValue)
        ) {
          if isInList { rows.styled(.listRow) } else { rows }
        }
      }
      .themed("weft-disclosure weft-fill-x", by: .rows)
    }
  }
}

extension DisclosureGroup: BuiltInView, BuiltInState, ListPart {
  package static var pathStep: String { "DisclosureGroup" }
  package static var savedCells: [String: PartialKeyPath<Self>] { ["isOpen": \._isOpen] }

  func add(to rows: inout ListRows, at place: ListRows.Place) {
    let isExpanded = binding ?? rows.expansion(at: place)
    rows.add(ListRow(key: place.path, level: place.level, isExpanded: isExpanded) { label })
    if isExpanded.wrappedValue { rows.add(content, at: place.appending("/", deeper: true)) }
  }
}

/// A tree of rows that open and close. In a ``List`` with a selection, they are among its rows.
///
/// ```swift
/// OutlineGroup(folders, children: \.subfolders) { Text($0.name) }
/// ```
///
/// An element whose children are nil is a leaf. Only the rows of open elements are on the page.
public struct OutlineGroup<Element, ID: Hashable, Row: View>: StandardView {
  private let elements: [Element]
  private let id: (Element) -> ID
  private let children: (Element) -> [Element]?
  private let content: (Element) -> Row

  /// Creates a row for each element, keyed by `id`.
  public init<Data: RandomAccessCollection<Element>>(
    _ data: Data, id: @escaping (Element) -> ID, children: @escaping (Element) -> Data?,
    @ViewBuilder content: @escaping (Element) -> Row
  ) {
    elements = Array(data)
    self.id = id
    self.children = { children($0).map { Array($0) } }
    self.content = content
  }

  /// Creates a row for each element, keyed by its `id`.
  public init<Data: RandomAccessCollection<Element>>(
    _ data: Data, children: @escaping (Element) -> Data?,
    @ViewBuilder content: @escaping (Element) -> Row
  ) where Element: Identifiable, ID == Element.ID {
    self.init(data, id: { $0.id }, children: children, content: content)
  }

  /// Creates the rows of a tree that has one root.
  public init(
    _ root: Element, children: @escaping (Element) -> [Element]?,
    @ViewBuilder content: @escaping (Element) -> Row
  )
  where Element: Identifiable, ID == Element.ID {
    self.init([root], children: children, content: content)
  }

  /// The rows, in an element with the role `treegrid`.
  public var body: some View {
    ManagedList(
      content: self, selection: nil, isLazy: false, classes: "weft-list weft-outline weft-fill-x"
    ).pathStep(of: Self.self)
  }
}

extension OutlineGroup: ListPart {
  func add(to rows: inout ListRows, at place: ListRows.Place) {
    add(elements, to: &rows, at: place)
  }

  private func add(_ elements: [Element], to rows: inout ListRows, at place: ListRows.Place) {
    for element in elements {
      let own = place.appending("/\(keyText(id(element)))")
      let view = content(element)
      let children = children(element)
      let isExpanded = children == nil ? nil : rows.expansion(at: own)
      rows.add(
        ListRow(
          key: own.path, tag: rows.tag(of: view, id: id(element)), level: place.level,
          isExpanded: isExpanded
        ) { AnyView(view) })
      if let children, isExpanded?.wrappedValue == true {
        add(children, to: &rows, at: own.appending("", deeper: true))
      }
    }
  }
}
