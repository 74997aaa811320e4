/// Empty space that takes what its stack has left over.
public struct Spacer: StandardView, Equatable {
  /// The least that it takes, in pixels, besides the stack's spacing.
  public let minLength: Double?

  /// Creates a spacer.
  public init(minLength: Double? = nil) {
    self.minLength = minLength
  }

  /// An empty element that grows.
  public var body: some View {
    span(.style("flex-basis", minLength?.nonNegative.pixels))
      .themed("weft-spacer weft-fill-x weft-fill-y")
  }
}
