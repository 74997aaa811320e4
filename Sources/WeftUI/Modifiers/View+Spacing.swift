extension View {
  /// Adds room around the view: 16 pixels, unless given a length.
  public func padding(_ edges: Edge.Set = .all, _ length: Double? = nil) -> some View {
    let pixels = (length ?? 16).nonNegative.pixels
    return padded(edges, by: edges.cssSuffixes.map { .style("padding\($0)", pixels) }) { _ in pixels
    }
  }

  /// Adds room on every side of the view.
  public func padding(_ length: Double) -> some View { padding(.all, length) }

  /// Adds room for a phone's notch, round corners and home indicator.
  ///
  /// While the view is mounted the page extends under them, so a background can too.
  public func safeAreaPadding(_ edges: Edge.Set = .all) -> some View {
    let inset = { (edge: Edge) in "var(--weft-safe-\(edge))" }
    let styles = edges.edges.map { HTMLAttribute.style("padding\($0.cssSuffix)", inset($0)) }
    return padded(edges, by: styles, length: inset).head {
      meta(.name("viewport"), .content("width=device-width, initial-scale=1, viewport-fit=cover"))
    }
  }

  /// Keeps neighbours away, outside any background. A negative length draws them closer.
  public func margin(_ edges: Edge.Set = .all, _ length: Double? = nil) -> some View {
    let styles = edges.cssSuffixes.map { HTMLAttribute.style("margin\($0)", (length ?? 16).pixels) }
    return themed(Styling(.placement, [.noStyle] + styles))
  }

  /// Keeps neighbours away on every side.
  public func margin(_ length: Double) -> some View { margin(.all, length) }

  private func padded(_ edges: Edge.Set, by styles: [HTMLAttribute], length: (Edge) -> String)
    -> some View
  {
    var styling = Styling(.padding, [.noStyle] + styles)
    // They are in the order of their properties' names.
    for edge in [Edge.bottom, .trailing, .leading, .top] where edges.contains(Edge.Set(edge)) {
      styling.padding.append(.init(edge.paddingProperty, length: length(edge)))
    }
    return themed(styling)
  }
}
