/// Views side by side.
public struct HStack<Content: View>: StandardStack {
  /// How children of different heights line up.
  public let alignment: VerticalAlignment
  /// The pixels between children, or nil for the theme's spacing.
  public let spacing: Double?
  private let children: Content

  /// Creates a stack.
  public init(
    alignment: VerticalAlignment = .center, spacing: Double? = nil,
    @ViewBuilder content: () -> Content
  ) {
    self.alignment = alignment
    self.spacing = spacing
    children = content()
  }

  /// Always horizontal.
  public var axis: Axis? { .horizontal }

  /// The children.
  public var content: AnyView { AnyView(children) }

  /// A flex container.
  public var body: some View {
    div(.axis(.horizontal), .style("gap", spacing?.nonNegative.pixels)) { children }
      .themed("weft-flex weft-stack \(alignment.className)")
      .aligningChildren(across: .height)
  }
}
