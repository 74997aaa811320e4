/// A sidebar beside one or two more columns. Where it is narrow, the sidebar is a drawer.
///
/// ```swift
/// Layout { content in
///   NavigationSplitView {
///     List {
///       Link("Orders", destination: "/orders")
///       Link("Stock", destination: "/stock")
///     }
///   } detail: {
///     content
///   }
/// } routes: { … }
/// ```
///
/// Each column scrolls by itself, under a bar with its `navigationTitle` and its `toolbar`.
public struct NavigationSplitView<Sidebar: View, Content: View, Detail: View>: View {
  private let visibility: Binding<NavigationSplitViewVisibility>?
  private let sidebar: Sidebar
  private let content: Content
  private let detail: Detail
  @UniqueID private var id
  @Environment(\.self) private var environment

  /// Creates a view of three columns.
  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil,
    @ViewBuilder sidebar: () -> Sidebar,
    @ViewBuilder content: () -> Content, @ViewBuilder detail: () -> Detail
  ) {
    visibility = columnVisibility
    self.sidebar = sidebar()
    self.content = content()
    self.detail = detail()
  }

  /// Creates a view of two columns.
  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil,
    @ViewBuilder sidebar: () -> Sidebar,
    @ViewBuilder detail: () -> Detail
  ) where Content == EmptyView {
    self.init(
      columnVisibility: columnVisibility, sidebar: sidebar, content: { EmptyView() }, detail: detail
    )
  }

  /// The columns. The sidebar is a popover, which the stylesheet shows as a column where there is room.
  public var body: some View {
    let shown = visibility?.wrappedValue ?? .automatic
    let hasThree = Content.self != EmptyView.self
    let hasMiddle = hasThree && shown != .detailOnly
    div(
      .class("weft-three", if: hasMiddle),
      .class("weft-drawn", if: shown == .detailOnly || hasThree && shown == .doubleColumn)
    ) {
      nav(
        .id(id), .class("weft-sidebar"), .attribute("popover"),
        .aria("label", environment.own("Sidebar"))
      ) {
        Column(
          heading: .h2, titlesPage: false, start: EmptyView(),
          end: drawerButton("xmark", environment.own("Hide sidebar")),
          content: sidebar.authored(as: .sidebar).listStyle(.sidebar))
      }
      div(.class("weft-columns")) {
        if hasThree {
          Column(
            classes: "weft-middle", heading: .h2, start: opener, end: EmptyView(),
            content: content.authored()
          ).attributes(.hidden(!hasMiddle))
        }
        Column(
          classes: "weft-detail", start: hasMiddle ? nil : opener, end: EmptyView(),
          content: detail.authored(as: .detail))
      }
    }
    .themed("weft-split weft-fill-x weft-fill-y", by: .shell, layer: .size)
  }

  private var opener: some View { drawerButton("sidebar.left", environment.own("Show sidebar")) }

  private func drawerButton(_ icon: String, _ name: String) -> some View {
    button(
      .type(.button), .class("weft-icon-button weft-drawer-button"),
      .attribute("popovertarget", id), .aria("label", name)
    ) {
      Image(systemName: icon)
    }
  }
}

extension NavigationSplitView: BuiltInView {
  package static var pathStep: String { "NavigationSplitView" }
}

/// Which columns of a ``NavigationSplitView`` show where there is room. A sidebar that does not is a drawer.
public enum NavigationSplitViewVisibility: Codable, Sendable {
  /// All that fit.
  case automatic, all
  /// The last two.
  case doubleColumn
  /// The last.
  case detailOnly
}

/// How much room a window has.
public enum UserInterfaceSizeClass: Sendable {
  /// Less than 768 pixels, or more.
  case compact, regular
}

extension EnvironmentValues {
  /// Whether the window is as narrow as a phone's. It is nil until the browser has answered.
  public var horizontalSizeClass: UserInterfaceSizeClass? {
    get {
      self[ofType: UserInterfaceSizeClass.self]
        ?? viewportSize.map { $0.width < 768 ? .compact : .regular }
    }
    set { self[ofType: UserInterfaceSizeClass.self] = newValue }
  }
}

extension View {
  /// Sets the width of the sidebar or the middle column whose content this is.
  public func navigationSplitViewColumnWidth(_ width: Double) -> some View {
    styled(
      Styling(
        .placement, [.class("weft-sets-width"), .style("--weft-width", width.nonNegative.pixels)]))
  }

  /// Gives the column its ideal width. Visitors cannot resize it.
  public func navigationSplitViewColumnWidth(min: Double? = nil, ideal: Double, max: Double? = nil)
    -> some View
  {
    navigationSplitViewColumnWidth(Swift.min(Swift.max(ideal, min ?? 0), max ?? .infinity))
  }

  /// Sets the width of the inspector whose content this is.
  public func inspectorColumnWidth(_ width: Double) -> some View {
    navigationSplitViewColumnWidth(width)
  }

  /// Gives the inspector its ideal width. Visitors cannot resize it.
  public func inspectorColumnWidth(min: Double? = nil, ideal: Double, max: Double? = nil)
    -> some View
  {
    navigationSplitViewColumnWidth(min: min, ideal: ideal, max: max)
  }

  /// Shows `content` in a column after this view while `isPresented` is true. Where there is no room, it is
  /// below this view.
  public func inspector(isPresented: Binding<Bool>, @ViewBuilder content: @escaping () -> some View)
    -> some View
  {
    div {
      div(.class("weft-column-body weft-flex weft-stack"), .axis(.vertical)) { self }
      Inspector(isPresented: isPresented, content: content)
    }
    .themed("weft-inspected weft-fill-x weft-fill-y", by: .shell, layer: .size)
  }
}

private struct Inspector<Content: View>: BuiltInView {
  static var pathStep: String { "Inspector" }

  let isPresented: Binding<Bool>
  let content: () -> Content
  @Environment(\.self) var environment

  var body: some View {
    if isPresented.wrappedValue {
      section(.class("weft-inspector"), .aria("label", environment.own("Inspector"))) {
        Column(
          heading: .h2, titlesPage: false, start: EmptyView(),
          end: closeButton(named: environment.own("Close inspector")) {
            isPresented.wrappedValue = false
          },
          content: content().authored().environment(
            \.dismiss, DismissAction(isPresented: isPresented)))
      }
    }
  }
}
