extension View {
  /// Lays other views over this one. They have no say in its size.
  public func overlay(
    alignment: Alignment = .center, @ViewBuilder content: () -> some View
  ) -> some View {
    layered(with: content(), as: "weft-overlay", alignment)
  }

  /// Lays another view over this one.
  public func overlay(_ overlay: some View, alignment: Alignment = .center) -> some View {
    layered(with: overlay, as: "weft-overlay", alignment)
  }

  /// Lays other views behind this one. They have no say in its size.
  public func background(
    alignment: Alignment = .center, @ViewBuilder content: () -> some View
  ) -> some View {
    layered(with: content(), as: "weft-underlay", alignment)
  }

  /// Lays another view behind this one.
  @_disfavoredOverload
  public func background(_ background: some View, alignment: Alignment = .center) -> some View {
    layered(with: background, as: "weft-underlay", alignment)
  }

  private func layered(with layer: some View, as kind: String, _ alignment: Alignment) -> some View
  {
    span {
      self
      span { layer }.themed("weft-box weft-layers weft-absolute \(kind) \(alignment.classNames)")
    }
    .themed("weft-box weft-layered", layer: .paint)
  }
}
