// Tags are global names. Without these, a missing property called `title` or `summary` would
// compile, and show the tag. An unavailable overload would just be passed over.
extension DefaultStringInterpolation {
  /// Exists to give a clear warning.
  @available(*, deprecated, message: "this is an HTML tag; no variable of this name is in scope")
  public mutating func appendInterpolation(_ tag: HTMLTag) { appendLiteral(tag.name) }

  /// Exists to give a clear warning.
  @available(*, deprecated, message: "this is an HTML tag; no variable of this name is in scope")
  public mutating func appendInterpolation(_ tag: HTMLVoidTag) { appendLiteral(tag.name) }
}
