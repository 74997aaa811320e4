/// Views one below the other.
public struct VStack<Content: View>: StandardStack {
  /// How children of different widths line up.
  public let alignment: HorizontalAlignment
  /// The pixels between children, or nil for the theme's spacing.
  public let spacing: Double?
  private let children: Content

  /// Creates a stack.
  public init(
    alignment: HorizontalAlignment = .center, spacing: Double? = nil,
    @ViewBuilder content: () -> Content
  ) {
    self.alignment = alignment
    self.spacing = spacing
    children = content()
  }

  /// Always vertical.
  public var axis: Axis? { .vertical }

  /// The children.
  public var content: AnyView { AnyView(children) }

  /// A flex container.
  public var body: some View {
    div(.axis(.vertical), .style("gap", spacing?.nonNegative.pixels)) { children }
      .themed("weft-flex weft-stack \(alignment.className)")
      .aligningChildren(across: .width)
  }
}
