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
  public func attributes(_ attributes: [HTMLAttribute]) -> Self {
    var element = self
    element.start.attributes += attributes
    return element
  }

  /// The element with more attributes. It stays an element, so `on` and `bind` can follow.
  public func attributes(_ attributes: HTMLAttribute...) -> Self { self.attributes(attributes) }

  /// Returns the element with attributes that its own take precedence over.
  package func defaults(_ attributes: [HTMLAttribute]) -> Self {
    var element = self
    element.start.attributes.insert(contentsOf: attributes, at: 0)
    return element
  }

  /// Says that the element styles its box up to `layer`, so modifiers of inner layers wrap it.
  package func filled(to layer: Styling.Layer) -> Self {
    var element = self
    element.start.layer = layer
    return element
  }

  /// Calls `observe` at each render, just after the element's start tag. It must write nothing,
  /// and ask for no resource: an element's type does not say which observers it has.
  package func onWrite(_ observe: @escaping (inout TreeWriter) -> Void) -> Self {
    var element = self
    element.start.observers.append(observe)
    return element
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
