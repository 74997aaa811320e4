/// An element with its attributes, listeners and content. Make one by calling a tag: `p { "Hi" }`.
public struct HTMLElement<Content: View>: PrimitiveView {
  @usableFromInline var start: StartTag
  @usableFromInline let content: Content

  @inlinable
  init(_ name: String, _ attributes: [HTMLAttribute], content: Content) {
    start = StartTag(name: name, attributes: attributes)
    self.content = content
  }

  /// Returns the element with more attributes. Classes and styles add up; others replace.
  public consuming func attributes(_ attributes: [HTMLAttribute]) -> Self {
    if !attributes.isEmpty { start.attributes += attributes }
    return self
  }

  /// The element with more attributes. It stays an element, so `on` and `bind` can follow.
  public consuming func attributes(_ attributes: HTMLAttribute...) -> Self {
    self.attributes(attributes)
  }

  /// Returns the element with attributes that its own take precedence over.
  package consuming func defaults(_ attributes: [HTMLAttribute]) -> Self {
    start.attributes = attributes + start.attributes
    return self
  }

  /// Returns the element with the attributes, listeners and observers of another too.
  package consuming func adding(_ other: HTMLElement<EmptyView>?) -> Self {
    if let other { start.add(other.start) }
    return self
  }

  /// Gives the element classes of one of Weft's stylesheets. They style its box up to `layer`, so
  /// modifiers of inner layers wrap it.
  package consuming func classed(
    _ classes: String, of stylesheet: BuiltInStylesheet, to layer: Styling.Layer
  ) -> Self {
    start.attributes.insert(.class(classes), at: 0)
    start.changeExtras {
      $0.layer = layer
      $0.stylesheet = stylesheet
    }
    return self
  }

  /// Calls `observe` at each render, just after the element's start tag. It must write nothing,
  /// and ask for no resource: an element's type does not say which observers it has.
  package consuming func onWrite(_ observe: @escaping (inout TreeWriter) -> Void) -> Self {
    start.changeExtras { $0.observers.append(observe) }
    return self
  }

  /// Reports a modifier that does nothing on any element but these. Web components pass.
  package func expecting(_ names: String..., for modifier: String) -> Self {
    let name = start.name
    if names.contains(name) || name.contains("-") { return self }
    let wanted = names.map { "<\($0)>" }.joined(separator: " or ")
    return onWrite { $0.site.diagnose("has `\(modifier)` on <\(name)>. Put it on \(wanted).") }
  }

  /// Writes the element and its content.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    view.start.write(to: &writer)
    Content.write(view.content, to: &writer)
    writer.close()
  }
}
