/// Views on top of each other, the last in front.
public struct ZStack<Content: View>: StandardStack {
  /// How children of different sizes line up.
  public let alignment: Alignment
  private let children: Content

  /// Creates a stack.
  public init(alignment: Alignment = .center, @ViewBuilder content: () -> Content) {
    self.alignment = alignment
    children = content()
  }

  /// Always nil.
  public var axis: Axis? { nil }

  /// Always nil.
  public var spacing: Double? { nil }

  /// The children.
  public var content: AnyView { AnyView(children) }

  /// A grid of one cell.
  public var body: some View {
    div { children }
      .themed("weft-box weft-layers \(alignment.classNames)")
      .aligningChildren(across: [.width, .height])
  }
}
