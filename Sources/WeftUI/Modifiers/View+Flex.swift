/// The direction in which a container's children follow each other.
public enum FlexDirection: String, Sendable {
  /// Side by side, or one below the other.
  case row, column
  /// Side by side, last first.
  case rowReverse = "row-reverse"
  /// One below the other, last first.
  case columnReverse = "column-reverse"
}

/// What a container does with children that do not fit on one line.
public enum FlexWrap: String, Sendable {
  /// Shrinks them.
  case noWrap = "nowrap"
  /// Starts another line after the first.
  case wrap
  /// Starts another line before the first.
  case wrapReverse = "wrap-reverse"
}

/// Where a container puts the room that its children leave.
@nonexhaustive
public enum FlexDistribution: String, Sendable {
  /// The children gather at the start.
  case start = "flex-start"
  /// The children gather in the middle.
  case center
  /// The children gather at the end.
  case end = "flex-end"
  /// Between the children.
  case spaceBetween = "space-between"
  /// Between the children, and half as much at either end.
  case spaceAround = "space-around"
  /// Between the children, and as much at either end.
  case spaceEvenly = "space-evenly"
}

/// Where a child sits across its container's direction.
@nonexhaustive
public enum FlexAlignment: String, Sendable {
  /// At the start, in the middle, or at the end.
  case start, center, end
  /// From one side to the other.
  case stretch
  /// With its first line of text level with its neighbours'.
  case baseline
}

// These work on a stack, and make any other element a flex container.
extension View {
  /// Sets the direction in which the children follow each other.
  public func flexDirection(_ direction: FlexDirection) -> some View {
    let isRow = direction == .row || direction == .rowReverse
    return flexing(
      .axis(isRow ? .horizontal : .vertical), .style("flex-direction", direction.rawValue))
  }

  /// Lets the children continue on further lines.
  public func flexWrap(_ wrap: FlexWrap = .wrap) -> some View {
    flexing(.style("flex-wrap", wrap.rawValue))
  }

  /// Spreads the children along the container's direction.
  public func justifyContent(_ distribution: FlexDistribution) -> some View {
    flexing(.style("justify-content", distribution.rawValue))
  }

  /// Aligns the children across the container's direction.
  public func alignItems(_ alignment: FlexAlignment) -> some View {
    flexing(.style("align-items", alignment.rawValue))
  }

  /// Spreads the lines of a container that wraps.
  public func alignContent(_ distribution: FlexDistribution) -> some View {
    flexing(.style("align-content", distribution.rawValue))
  }

  /// Sets the pixels between children, and between lines.
  public func gap(_ length: Double) -> some View { gap(horizontal: length, vertical: length) }

  /// Sets the pixels between children and between lines apart.
  public func gap(horizontal: Double, vertical: Double) -> some View {
    flexing(.style("gap", "\(vertical.nonNegative.pixels) \(horizontal.nonNegative.pixels)"))
  }

  private func flexing(_ attributes: HTMLAttribute...) -> some View {
    themed(Styling(.element, [.class("weft-flex")] + attributes))
  }
}

extension View {
  /// Sets how the view shares its stack's length with its neighbours.
  ///
  /// - Parameters:
  ///   - grow: Its share of the room that is left over. `maxWidth: .infinity` has a share of 1.
  ///   - shrink: How readily it gives way when there is too little room. At 0 it never does.
  ///   - basis: The length that it starts from, if not its own.
  public func flex(grow: Double = 0, shrink: Double = 1, basis: Length? = nil) -> some View {
    // The stylesheet uses the same factor, which leaves a spacer only what nothing else takes.
    let flex =
      "\((grow * 10_000).nonNegative.css) \(shrink.nonNegative.css) \(basis?.cssSize ?? "auto")"
    return themed(Styling(.placement, [.style("flex", flex)]))
  }

  /// Aligns the view across its stack's direction, whatever the stack's own alignment.
  public func alignSelf(_ alignment: FlexAlignment) -> some View {
    themed(Styling(.placement, [.style("align-self", alignment.rawValue)]))
  }

  /// Takes the view out of its stack's flow, and pins it at these distances from the stack's sides.
  public func absolutePosition(
    top: Length? = nil, leading: Length? = nil, bottom: Length? = nil, trailing: Length? = nil
  ) -> some View {
    let attributes: [HTMLAttribute] = [
      .class("weft-absolute"), .style("top", top?.cssOffset), .style("bottom", bottom?.cssOffset),
      .style("inset-inline-start", leading?.cssOffset),
      .style("inset-inline-end", trailing?.cssOffset),
    ]
    return themed(Styling(.placement, attributes))
  }
}
