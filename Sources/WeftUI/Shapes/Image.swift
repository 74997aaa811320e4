/// A picture. It has its natural size, or less if there is no room, until it is made resizable.
///
/// ```swift
/// Image("/mira.jpg", label: "North Mill").scaledToFill().frame(width: 48, height: 48)
/// ```
public struct Image: StandardView, Equatable {
  /// The path or URL of the file.
  public let source: String
  /// What the picture shows, for those who cannot see it. Nil if it is decorative.
  public let label: String?
  private var scaling = "weft-ratio"

  /// Creates a picture with its text alternative.
  public init(_ source: String, label: String) {
    self.source = source
    self.label = label
  }

  /// This overload exists only to give a clear error.
  @available(
    *, unavailable, message: "give it a label: that says what it shows, or use Image(decorative:)"
  )
  public init(_ source: String) {
    self.init(decorative: source)
  }

  /// Creates a picture that screen readers skip.
  public init(decorative source: String) {
    self.source = source
    label = nil
  }

  /// Stretches the picture over the room on offer.
  public func resizable() -> Image { scaled("weft-stretched weft-fill-x weft-fill-y") }

  /// Scales the picture until it just fits the room on offer.
  public func scaledToFit() -> Image { scaled("weft-fitted weft-fill-x weft-ratio") }

  /// Scales the picture until it covers the room on offer, and crops the rest.
  public func scaledToFill() -> Image { scaled("weft-cropped weft-fill-x weft-fill-y") }

  /// Scales the picture to fit or to fill.
  public func aspectRatio(contentMode: ContentMode) -> Image {
    contentMode == .fit ? scaledToFit() : scaledToFill()
  }

  /// An `img`.
  public var body: some View {
    img(.src(source), .alt(label ?? "")).themed("weft-image \(scaling)")
  }

  private func scaled(_ classes: String) -> Image {
    var image = self
    image.scaling = classes
    return image
  }
}

/// How content keeps its proportions in a box of other proportions.
public enum ContentMode: Sendable {
  /// All of it shows, and some of the box may stay empty.
  case fit
  /// It covers the box, and some of it may be cut off.
  case fill
}
