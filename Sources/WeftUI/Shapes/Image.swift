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
  /// The name of the icon, if this is one. Its source is then empty.
  public private(set) var systemName: String?
  private var scaling = "weft-ratio"

  /// Creates an icon, in the size and the colour of the text around it.
  ///
  /// Screen readers skip it unless it has an `accessibilityLabel`. ``Icon`` says which names there are.
  public init(systemName: String) {
    self.init(decorative: "")
    self.systemName = systemName
  }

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

  /// An `img`, or for an icon an `svg`.
  public var body: some View { Element(image: self) }

  /// Neither element has a slot, so one can take the other's place with no condition in any stable path.
  private struct Element: PrimitiveView {
    let image: Image

    static func write(_ view: Self, to writer: inout TreeWriter) {
      let image = view.image
      guard let name = image.systemName else {
        return img(.src(image.source), .alt(image.label ?? "")).themed(
          "weft-image \(image.scaling)"
        ).write(into: &writer)
      }
      let icon = Icon(named: name, among: writer.environment.icons)
      if icon == nil { writer.site.diagnose(Icon.complaint(about: name)) }
      StylingReader { stylings in
        (icon ?? .missing).element(isLabelled: stylings.contains { $0.claims.contains(.label) })
          .themed(
            image.scaling == "weft-ratio" ? "weft-icon" : "weft-icon weft-scaled weft-fill-x",
            layer: .size)
      }
      .write(into: &writer)
    }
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
