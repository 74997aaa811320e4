/// The name of an element that has content. Call it with attributes and children.
///
/// ```swift
/// a(.href("/help"), .class("quiet")) { "Help" }
/// ```
public struct HTMLTag: Sendable {
  @usableFromInline let name: String

  @inlinable
  init(_ name: String) {
    self.name = name
  }

  /// Creates the element with children.
  @inlinable
  public func callAsFunction<Content: View>(
    _ attributes: HTMLAttribute..., @ViewBuilder content: () -> Content
  ) -> HTMLElement<Content> {
    HTMLElement(name, attributes, content: content())
  }

  /// Creates the element with no children.
  @inlinable
  public func callAsFunction(_ attributes: HTMLAttribute...) -> HTMLElement<EmptyView> {
    HTMLElement(name, attributes, content: EmptyView())
  }
}

/// The name of an element that cannot have content, such as `input` or `br`.
public struct HTMLVoidTag: Sendable {
  @usableFromInline let name: String

  @inlinable
  init(_ name: String) {
    self.name = name
  }

  /// Creates the element.
  @inlinable
  public func callAsFunction(_ attributes: HTMLAttribute...) -> HTMLElement<EmptyView> {
    HTMLElement(name, attributes, content: EmptyView())
  }
}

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
