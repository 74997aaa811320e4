extension HTMLElement {
  /// Lets the visitor drag the element to a ``dropDestination(for:action:)`` on the same page.
  ///
  /// The value is part of the page's HTML, as JSON, so pass an id and no secret. A keyboard cannot
  /// drag: offer a button that does the same.
  public func draggable<Value: Encodable>(_ value: Value) -> Self {
    attributes([.attribute("draggable", "true"), .behavior(Drag.module, "\(Value.self)")])
      .attribute(Drag.value, json: value)
  }

  /// Runs `action` when a ``draggable(_:)`` element with a value of this type is dropped here.
  ///
  /// ```swift
  /// section { cards }.dropDestination(for: Card.ID.self) { id in try await store.finish(id) }
  /// ```
  ///
  /// The element has the attribute `data-weft-dragging` while such a value is held over it. The
  /// value comes from the browser, so check it as you would any input.
  public func dropDestination<Value: Decodable>(
    for type: Value.Type, action: @escaping (Value) async throws -> Void
  ) -> Self {
    attributes([HTMLAttribute(Drag.acceptedType, "\(type)")])
      .on(.custom(Drag.event, detail: type), perform: action)
  }
}

/// The names that `ClientJS/modules/drag.ts` acts on.
package enum Drag {
  static let module = "drag"
  package static let event = "weft-drop"
  /// The attributes of a source: the name of its value's type, and the value.
  package static let type = HTMLAttribute.behavior(module).name
  package static let value = "data-weft-drag-value"
  /// The attribute of a destination.
  package static let acceptedType = "data-weft-drop"
}
