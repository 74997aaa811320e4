extension View {
  /// Gives the view a fixed width, and aligns its content within it.
  public func frame(width: Length?, alignment: Alignment = .center) -> some View {
    framed(Extent(fixed: width), Extent(), alignment, claims: [.width])
  }

  /// Gives the view a fixed width from a number that is not a literal.
  @_disfavoredOverload
  public func frame(width: Double?, alignment: Alignment = .center) -> some View {
    framed(Extent(fixed: width.length), Extent(), alignment, claims: [.width])
  }

  /// Gives the view a fixed height, and aligns its content within it.
  public func frame(height: Length?, alignment: Alignment = .center) -> some View {
    framed(Extent(), Extent(fixed: height), alignment, claims: [.height])
  }

  /// Gives the view a fixed height from a number that is not a literal.
  @_disfavoredOverload
  public func frame(height: Double?, alignment: Alignment = .center) -> some View {
    framed(Extent(), Extent(fixed: height.length), alignment, claims: [.height])
  }

  /// Gives the view a fixed size, and aligns its content within it.
  public func frame(width: Length?, height: Length?, alignment: Alignment = .center) -> some View {
    framed(Extent(fixed: width), Extent(fixed: height), alignment, claims: Styling.sizeClaims)
  }

  /// Gives the view a fixed size from numbers that are not literals.
  @_disfavoredOverload
  public func frame(width: Double?, height: Double?, alignment: Alignment = .center) -> some View {
    framed(
      Extent(fixed: width.length), Extent(fixed: height.length), alignment,
      claims: Styling.sizeClaims)
  }

  /// Limits the view's size. With a maximum, it takes the room on offer up to that maximum.
  public func frame(
    minWidth: Length? = nil, maxWidth: Length? = nil, minHeight: Length? = nil,
    maxHeight: Length? = nil, alignment: Alignment = .center
  ) -> some View {
    framed(
      Extent(min: minWidth, max: maxWidth), Extent(min: minHeight, max: maxHeight), alignment,
      claims: [.width, .height])
  }

  /// Limits the view's size by numbers that are not literals.
  @_disfavoredOverload
  public func frame(
    minWidth: Double? = nil, maxWidth: Double? = nil, minHeight: Double? = nil,
    maxHeight: Double? = nil, alignment: Alignment = .center
  ) -> some View {
    framed(
      Extent(min: minWidth.length, max: maxWidth.length),
      Extent(min: minHeight.length, max: maxHeight.length), alignment, claims: [.width, .height])
  }

  /// Keeps the view's width at `ratio` times its height.
  public func aspectRatio(_ ratio: Double, contentMode: ContentMode = .fit) -> some View {
    let attributes: [HTMLAttribute] = [
      .class("weft-frame weft-ratio"), .class("weft-covers", if: contentMode == .fill),
      .style("aspect-ratio", ratio.isFinite && ratio > 0 ? ratio.css : nil),
    ]
    return themed(Styling(.size, attributes, claims: [.ratio]))
  }

  private func framed(_ x: Extent, _ y: Extent, _ alignment: Alignment, claims: Styling.Claims)
    -> some View
  {
    var attributes = [HTMLAttribute.class("weft-frame"), .noStyle]
    for (extent, property, axis, aligned) in [
      (x, "width", "x", alignment.horizontal.className),
      (y, "height", "y", alignment.vertical.className),
    ] where extent != Extent() {
      attributes += [.class(aligned)] + extent.attributes(property: property, axis: axis)
    }
    var styling = Styling(.size, attributes, claims: claims)
    if let width = x.pixels, let height = y.pixels { styling.fixedSize = [width, height] }
    return themed(styling)
  }
}

extension Styling {
  /// A ratio has no say in a box whose sides are both given.
  fileprivate static let sizeClaims: Claims = [.width, .height, .ratio]
}

/// What a frame asks for along one axis.
private struct Extent: Equatable {
  var fixed: Length?
  var min: Length?
  var max: Length?

  var pixels: Double? {
    fixed.flatMap { $0.isPercentage || !$0.value.isFinite ? nil : $0.value.nonNegative }
  }

  func attributes(property: String, axis: String) -> [HTMLAttribute] {
    [
      .class("weft-fixed-\(axis)", if: fixed?.cssSize != nil),
      .class("weft-share-\(axis)", if: fixed?.isPercentage == true),
      .class("weft-fill-\(axis)", if: max != nil || fixed == .infinity),
      .style(property, fixed?.cssSize),
      .style("min-\(property)", min?.cssSize),
      .style("max-\(property)", max?.cssSize),
    ]
  }
}

extension Double? {
  fileprivate var length: Length? { map { Length($0) } }
}
