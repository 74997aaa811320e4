import WeftCore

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
    if writer.filtersEvents { inheritDisabling(in: &writer) }
    if !listeners.isEmpty { writer.listen(controllingListeners) }
    guard let extras else { return }
    for observe in extras.observers { observe(&writer) }
  }
}
