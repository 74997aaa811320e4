/// The default stylesheet. A page links it once it shows a view that needs it.
package let defaultStylesheet = BuiltInStylesheet(path: "/_weft/ui.css", text: stylesheetText)

extension HTMLElement {
  /// Gives the element classes of the default stylesheet.
  ///
  /// `layer` is the outermost part of its box that those classes set. A button has a background
  /// of its own, so padding goes around it and not into it.
  consuming func themed(_ classes: String, layer: Styling.Layer = .element) -> Self {
    classed(classes, of: defaultStylesheet, to: layer)
  }
}

extension View {
  /// Like `styled`, for a modifier whose wrapper or classes need the default stylesheet.
  func themed(_ styling: Styling) -> some View {
    EffectView(styled(styling)) { $0.require(defaultStylesheet) }
  }
}
