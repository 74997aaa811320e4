/// A box whose content scrolls, by keyboard too.
///
/// It takes the room on offer. Where nothing limits its height it grows with its content, so give
/// it a frame unless it is part of a page that fills the window.
public struct ScrollView<Content: View>: StandardView {
  /// The directions in which it scrolls.
  public let axes: Axis.Set
  /// Whether it has scroll bars.
  public let showsIndicators: Bool
  private let content: Content

  /// Creates a scroll view.
  public init(
    _ axes: Axis.Set = .vertical, showsIndicators: Bool = true, @ViewBuilder content: () -> Content
  ) {
    self.axes = axes
    self.showsIndicators = showsIndicators
    self.content = content()
  }

  /// A scroll container that is a tab stop.
  public var body: some View {
    div(
      .class("weft-scroll-x", if: axes.contains(.horizontal)),
      .class("weft-scroll-y weft-fill-y", if: axes.contains(.vertical)),
      .axis(axes == .horizontal ? .horizontal : .vertical), .tabindex(0),
      .style("scrollbar-width", showsIndicators ? nil : "none")
    ) { content }
    .themed("weft-scroll weft-flex weft-stack weft-fill-x", layer: .size)
  }
}
