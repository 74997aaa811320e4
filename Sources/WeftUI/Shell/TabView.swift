/// Views of which one shows at a time, under a row of tabs.
///
/// ```swift
/// TabView(selection: $section) {
///   Tab("Details", systemImage: "info.circle", value: Section.details) { Details() }
///   Tab("History", systemImage: "clock", value: Section.history) { History() }
/// }
/// ```
///
/// All of them are on the page, so a switch shows at once and keeps their state.
public struct TabView<Content: View>: View {
  private let content: Content
  private let selection: RowSelection?
  /// The name of the tab that shows, where the app has no binding for that.
  @State private var shown: String?
  @UniqueID private var id
  @Environment(\.isOutOfSight) private var isOutOfSight

  /// Creates a tab view that keeps its own selection.
  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
    selection = nil
  }

  /// Creates a tab view that shows the tab whose value is `selection`, or else its first.
  public init(selection: Binding<some Hashable>, @ViewBuilder content: () -> Content) {
    self.content = content()
    self.selection = RowSelection(always: selection)
  }

  /// The tabs and their panels. `ClientJS/modules/tabs.ts` switches between them.
  public var body: some View {
    let views = leaves(of: content)
    let tabs = views.compactMap { $0 as? Tab }
    let isSelected = selection?.read()
    let current =
      (tabs.first { tab in isSelected.map { tab.value.map($0) == true } ?? (tab.name == shown) }
      ?? tabs.first)?.name
    let numbered = Array(tabs.enumerated())
    let view = div {
      div(.role("tablist"), .behavior("tabs")) {
        ForEach(numbered, id: \.element.name) { index, tab in
          button(for: tab, at: index, isCurrent: tab.name == current)
        }.keyed(as: .label)
      }
      ForEach(numbered, id: \.element.name) { index, tab in
        div(
          .role("tabpanel"), .id("\(id)-1-\(index)"), .aria("labelledby", "\(id)-0-\(index)"),
          .tabindex(0), .hidden(tab.name != current),
          .class("weft-flex weft-stack"), .axis(.vertical)
        ) {
          tab.content.authored().environment(\.isOutOfSight, isOutOfSight || tab.name != current)
        }
      }
      .keyed(as: .item)
    }
    .themed("weft-tabs weft-fill-x", by: .shell, layer: .size)
    EffectView(view) { writer in
      if tabs.count < views.count {
        writer.site.diagnose(
          "has a view in a TabView that is no Tab. Write `Tab(\"Title\") { … }`, with any modifiers inside it."
        )
      } else if let selection, tabs.contains(where: { $0.value.map(selection.accepts) != true }) {
        writer.site.diagnose(
          "has a Tab that cannot be selected. Give it a `value` of the selection's type.")
      }
    }
  }

  private func button(for tab: Tab, at index: Int, isCurrent: Bool) -> some View {
    HTML.button(
      .type(.button), .role("tab"), .id("\(id)-0-\(index)"), .aria("controls", "\(id)-1-\(index)"),
      .aria("selected", isCurrent),
      .tabindex(isCurrent ? 0 : -1)
    ) {
      if let icon = tab.icon { Image(systemName: icon) }
      Text(tab.title)
      tab.badge.map(badgeElement)
    }
    .on(.click.ignoringFields()) {
      if let selection, let value = tab.value {
        selection.select([value], false)
      } else {
        shown = tab.name
      }
    }
  }
}

extension TabView: BuiltInView, BuiltInState {
  package static var pathStep: String { "TabView" }
  package static var savedCells: [String: PartialKeyPath<Self>] { ["shown": \._shown] }
}

/// One view of a ``TabView``, with the title of its tab.
public struct Tab: View {
  fileprivate let title: LocalizedStringKey
  fileprivate let icon: String?
  fileprivate private(set) var value: AnyHashable?
  fileprivate let content: AnyView
  fileprivate private(set) var badge: Text?

  /// Tells the tab from the others.
  fileprivate var name: String { value.map { keyText($0.base) } ?? title.plain }

  /// Creates a tab for a tab view with no selection.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String? = nil,
    @ViewBuilder content: () -> some View
  ) {
    title = titleKey
    icon = systemImage
    self.content = AnyView(content())
  }

  /// Creates a tab that stands for `value`.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String? = nil, value: some Hashable,
    @ViewBuilder content: () -> some View
  ) {
    self.init(titleKey, systemImage: systemImage, content: content)
    self.value = value
  }

  /// Shows a number on the tab, unless it is zero.
  public func badge(_ count: Int) -> Tab { badge(Text(badging: count)) }

  /// Shows a text on the tab.
  public func badge(_ titleKey: LocalizedStringKey?) -> Tab { badge(titleKey.map { Text($0) }) }

  /// Shows any text on the tab.
  @_disfavoredOverload
  public func badge(_ text: Text?) -> Tab {
    var tab = self
    tab.badge = text
    return tab
  }

  /// Outside a tab view, the content and a diagnostic.
  public var body: some View {
    EffectView(content) { $0.site.diagnose("is in no TabView. Put it directly in one.") }
  }
}
