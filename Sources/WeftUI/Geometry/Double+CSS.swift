extension Double {
  /// The number within what a browser can lay out. NaN counts as zero.
  var drawable: Double { isNaN ? 0 : Swift.min(Swift.max(self, -1e7), 1e7) }

  /// The number as CSS and SVG read it, to three decimals.
  var css: String {
    let rounded = (drawable * 1000).rounded() / 1000
    return rounded == rounded.rounded() ? String(Int(rounded)) : String(rounded)
  }

  var pixels: String { css + "px" }

  /// For properties that a negative value would make invalid.
  var nonNegative: Double { Swift.max(drawable, 0) }

  /// The number within 0 to 1.
  var fraction: Double { Swift.min(nonNegative, 1) }
}
