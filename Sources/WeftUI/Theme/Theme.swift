/// The default stylesheet. A page links it once it shows a view that needs it.
package let defaultStylesheet = BuiltInStylesheet(path: "/_weft/ui.css", text: stylesheetText)

// The views that fewer pages have are styled apart, so that the others do not load their rules.
extension BuiltInStylesheet {
  /// Split views, bars, tabs and sidebars.
  static let shell = part("shell", shellStylesheetText)
  /// Menus, suggestions, popovers and toasts.
  static let popups = part("popups", popupsStylesheetText)
  /// Rows that can be selected, opened, moved or deleted.
  static let rows = part("rows", rowsStylesheetText)
  /// Labels, boxes, gauges, grids, steppers and motion.
  package static let content = part("content", contentStylesheetText)

  /// All of WeftUI's stylesheets.
  package static let ui = [defaultStylesheet, shell, popups, rows, content]

  private static func part(_ name: String, _ text: String) -> BuiltInStylesheet {
    BuiltInStylesheet(path: "/_weft/\(name).css", text: text, after: defaultStylesheet)
  }
}

extension HTMLElement {
  /// Gives the element classes of one of WeftUI's stylesheets.
  ///
  /// `layer` is the outermost part of its box that those classes set. A button has a background
  /// of its own, so padding goes around it and not into it.
  package consuming func themed(
    _ classes: String, by stylesheet: BuiltInStylesheet = defaultStylesheet,
    layer: Styling.Layer = .element
  ) -> Self {
    classed(classes, of: stylesheet, to: layer)
  }
}

extension View {
  /// Like `styled`, for a modifier whose wrapper or classes need a stylesheet.
  func themed(_ styling: Styling, by stylesheet: BuiltInStylesheet = defaultStylesheet) -> some View
  {
    EffectView(styled(styling)) { $0.require(stylesheet) }
  }

  /// Links a stylesheet ahead of the views that need it, so that they do not wait for it.
  func preparing(_ stylesheet: BuiltInStylesheet) -> some View {
    EffectView(self) { $0.require(stylesheet) }
  }
}
