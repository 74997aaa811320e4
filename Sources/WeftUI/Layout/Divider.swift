/// A thin line between views: upright in an ``HStack``, and level anywhere else.
public struct Divider: StandardView, Equatable {
  /// Creates a divider.
  public init() {}

  /// An `hr`.
  public var body: some View {
    hr().themed("weft-divider weft-fill-x", layer: .size)
  }
}
