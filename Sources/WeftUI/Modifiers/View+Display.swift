extension View {
  /// Ties this view's identity to `id`, as ``View/key(_:)`` does. A ``ScrollViewProxy`` finds it by that.
  public func id(_ id: some Hashable) -> some View { key(id) }

  /// Puts this view in front of those of its stack that have a lower number.
  public func zIndex(_ index: Double) -> some View {
    // CSS takes whole numbers only.
    themed(
      Styling(
        .placement,
        [.class("weft-ordered"), .style("z-index", String(Int((index * 100).drawable)))]))
  }

  /// Hides this view from sight, keys and screen readers. It still takes up its room.
  public func hidden(_ isHidden: Bool = true) -> some View {
    themed(Styling(.effect, [.class("weft-invisible", if: isHidden)]))
  }

  /// Gives this view its ideal size, even where there is less room. Its text then does not wrap.
  public func fixedSize(horizontal: Bool = true, vertical: Bool = true) -> some View {
    themed(
      Styling(
        .size,
        [.class("weft-ideal weft-fixed-x", if: horizontal), .class("weft-fixed-y", if: vertical)]))
  }

  /// Draws this view larger or smaller, without moving its neighbours.
  public func scaleEffect(_ scale: Double) -> some View {
    themed(Styling(.effect, [.style("scale", scale.css)]))
  }

  /// Draws this view turned, without moving its neighbours.
  public func rotationEffect(_ angle: Angle) -> some View {
    themed(Styling(.effect, [.style("rotate", "\(angle.degrees.css)deg")]))
  }

  /// Makes the whole page light or dark while this view is on it. With nil, the visitor's setting counts.
  public func preferredColorScheme(_ scheme: ColorScheme?) -> some View {
    EnvironmentReader { environment in
      self.environment(\.preferredScheme, scheme ?? environment.preferredScheme)
        .head { if let scheme { meta(.name("color-scheme"), .content(scheme.rawValue)) } }
        .preparing(defaultStylesheet)
    }
  }
}
