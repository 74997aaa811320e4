/// Gives its content a way to scroll to any of its rows, or to a view with an ``View/id(_:)``.
///
/// ```swift
/// ScrollViewReader { proxy in
///   Button("Newest") { proxy.scrollTo(messages.last?.id, anchor: .bottom) }
///   List(messages) { Text($0.text) }
/// }
/// ```
public struct ScrollViewReader<Content: View>: View {
  private let content: (ScrollViewProxy) -> Content
  @State(saved: false) private var lazyLists = Registry<LazyScroller>()

  /// Creates a reader.
  public init(@ViewBuilder content: @escaping (ScrollViewProxy) -> Content) {
    self.content = content
  }

  /// The content.
  public var body: some View {
    WriterReader { writer in
      writer.environment.bridge?.require(ScrollViewProxy.module)
      let proxy = ScrollViewProxy(
        site: writer.site, bridge: writer.environment.bridge, lazyLists: lazyLists)
      return content(proxy).authored().environment(\.lazyLists, lazyLists)
    }
  }
}

extension ScrollViewReader: BuiltInView {
  package static var pathStep: String { "ScrollViewReader" }
}

/// Scrolls the content of a ``ScrollViewReader``.
public struct ScrollViewProxy {
  fileprivate static let module = "scroller"

  fileprivate let site: ViewSite
  fileprivate weak var bridge: BrowserBridge?
  fileprivate let lazyLists: Registry<LazyScroller>

  /// Scrolls until the view with this id shows, after the changes that were made with the call.
  ///
  /// - Parameter anchor: Where in its box the view ends up. With nil, it moves as little as it can.
  public func scrollTo(_ id: some Hashable, anchor: UnitPoint? = nil) {
    let key = AnyHashable(id)
    let place = [anchor?.y, anchor?.x].map { share in
      share.map { $0 < 0.25 ? "start" : $0 > 0.75 ? "end" : "center" } ?? "nearest"
    }
    site.afterRender {
      for list in lazyLists.members {
        let index =
          (list.rows as? ListRows)?.index(of: key)
          ?? (0..<list.rows.rowCount).first { list.rows.key(at: $0) == key }
        guard let index else { continue }
        bridge?.send("scrollToRow", [String(index)] + place, in: Self.module) { list.element()?.id }
        return
      }
      let element = site.element { $0 == key || ($0.base as? [AnyHashable])?.last == key }
      bridge?.send("scrollToView", place, in: Self.module) { element?.id }
    }
  }
}

/// A lazy container, whose rows may not be on the page.
private struct LazyScroller {
  let rows: any IndexedRows
  let element: () -> ElementHandle?
}

extension View {
  /// Lets a ``ScrollViewReader`` around this view find `rows`.
  func scrollingToRows(of rows: any IndexedRows, in element: @escaping () -> ElementHandle?)
    -> some View
  {
    EffectView(self) {
      $0.register(LazyScroller(rows: rows, element: element), in: $0.environment.lazyLists)
    }
  }

  /// Has the scroll view, list or table in this view start at `anchor`.
  ///
  /// One that starts at its end stays there as it grows, until the visitor scrolls away.
  public func defaultScrollAnchor(_ anchor: UnitPoint?) -> some View {
    attributes(
      .behavior(ScrollViewProxy.module, anchor.map { "\($0.x.fraction.css) \($0.y.fraction.css)" }))
  }
}

extension EnvironmentValues {
  fileprivate var lazyLists: Registry<LazyScroller>? {
    get { self[ofType: Registry<LazyScroller>.self] }
    set { self[ofType: Registry<LazyScroller>.self] = newValue }
  }
}
