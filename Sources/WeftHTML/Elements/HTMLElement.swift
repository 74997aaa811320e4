import WeftCore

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

  /// The element with attributes that its own take precedence over.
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

  /// Writes the element and its content.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    view.start.write(to: &writer)
    Content.write(view.content, to: &writer)
    writer.close()
  }
}

/// The part of an element that does not depend on the type of its content.
@usableFromInline
struct StartTag {
  @usableFromInline let name: String
  @usableFromInline var attributes: [HTMLAttribute]
  @usableFromInline var listeners: [Listener] = []
  /// What only some of Weft's own elements have. Absent, it costs nothing to copy or to release.
  @usableFromInline var extras: Extras?

  @usableFromInline
  final class Extras {
    let layer: Styling.Layer
    let observers: [Observer]

    init(layer: Styling.Layer, observers: [Observer]) {
      (self.layer, self.observers) = (layer, observers)
    }
  }

  typealias Observer = (inout TreeWriter) -> Void

  /// The outermost part of its box that the element styles by itself.
  var layer: Styling.Layer {
    get { extras?.layer ?? .element }
    set { extras = Extras(layer: newValue, observers: observers) }
  }

  var observers: [Observer] {
    get { extras?.observers ?? [] }
    set { extras = Extras(layer: layer, observers: newValue) }
  }

  @inlinable
  init(name: String, attributes: [HTMLAttribute]) {
    self.name = name
    self.attributes = attributes
  }

  @usableFromInline
  func write(to writer: inout TreeWriter) {
    if writer.decoration != nil, let stylings = writer.decoration as? Stylings {
      stylings.open(self, in: &writer)
    } else {
      writer.open(name)
      for index in attributes.indices { attributes[index].write(to: &writer) }
    }
    if writer.hasBarriers { inheritDisabling(in: &writer) }
    if !listeners.isEmpty { writer.listen(controllingListeners) }
    guard let extras else { return }
    for observe in extras.observers { observe(&writer) }
  }
}
