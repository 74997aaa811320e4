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
    var layer = Styling.Layer.element
    var stylesheet: BuiltInStylesheet?
    var observers: [Observer] = []
  }

  typealias Observer = (inout TreeWriter) -> Void

  /// The outermost part of its box that the element styles by itself.
  var layer: Styling.Layer { extras?.layer ?? .element }

  mutating func changeExtras(_ change: (Extras) -> Void) {
    if !isKnownUniquelyReferenced(&extras) {
      let copy = Extras()
      copy.layer = layer
      copy.stylesheet = extras?.stylesheet
      copy.observers = extras?.observers ?? []
      extras = copy
    }
    extras.map(change)
  }

  @inlinable
  init(name: String, attributes: [HTMLAttribute]) {
    self.name = name
    self.attributes = attributes
  }

  @usableFromInline
  func write(to writer: inout TreeWriter) {
    if let stylings = Stylings.of(writer.decoration) { return stylings.open(self, in: &writer) }
    writer.open(name)
    for index in attributes.indices { attributes[index].write(to: &writer) }
    finish(in: &writer)
  }

  /// Takes over the attributes, listeners and observers of another tag.
  mutating func add(_ other: StartTag) {
    attributes += other.attributes
    listeners += other.listeners
    guard let added = other.extras else { return }
    changeExtras {
      $0.observers += added.observers
      $0.stylesheet = added.stylesheet ?? $0.stylesheet
    }
  }

  /// Writes what follows the element's own attributes.
  @inline(__always)
  func finish(in writer: inout TreeWriter) {
    let isField = isField
    if isField, name == "input" { hidePassword(in: &writer) }
    var keepsClicks = false
    if writer.filtersEvents {
      inheritDisabling(in: &writer)
      inheritGuard(in: &writer)
      keepsClicks =
        (isField || name == "button" || name == "a" || name == "label")
        && writer.environment.isInTapTarget
    }
    if keepsClicks {
      writer.listen(
        (isField ? controllingListeners : listeners) + [
          Listener(HTMLEvent.click.stoppingPropagation().trigger, .plain {})
        ])
    } else if !listeners.isEmpty {
      writer.listen(isField ? controllingListeners : listeners)
    }
    guard let extras else { return }
    if let stylesheet = extras.stylesheet { writer.require(stylesheet) }
    for observe in extras.observers { observe(&writer) }
  }

  /// Returns the last value given for an attribute.
  func attribute(_ name: String) -> String? {
    attributes.lastIndex { $0.name.utf8.count == name.utf8.count && $0.name == name }.flatMap {
      attributes[$0].value
    }
  }

  /// Most names are ruled out by their length, which takes no call.
  private var isField: Bool {
    name.utf8.count >= 5 && (name == "input" || name == "select" || name == "textarea")
  }

  /// The listeners, with those for edits marked if the server says what this field holds.
  private var controllingListeners: [Listener] {
    guard listeners.contains(where: { $0.trigger.isEdit && !$0.trigger.controlsField }), namesState
    else { return listeners }
    return listeners.map { listener in
      var listener = listener
      listener.trigger.controlsField = listener.trigger.isEdit
      return listener
    }
  }

  @usableFromInline @inline(__always)
  mutating func listen(for trigger: Trigger, action: Listener.Action, hasContent: Bool) {
    var trigger = trigger
    if hasContent, name.utf8.count == 8, name == "textarea" {
      trigger.controlsField = trigger.isEdit
    }
    // A literal allocates faster than an empty array grows.
    let listener = Listener(trigger, action)
    if listeners.isEmpty { listeners = [listener] } else { listeners.append(listener) }
  }

  /// An attribute with a nil value counts too: that is how a box is told to be unticked.
  private var namesState: Bool {
    let type = attributes.last { $0.name == "type" }?.value
    let state = type == "checkbox" || type == "radio" ? "checked" : "value"
    return type != "file" && attributes.contains { $0.name == state }
  }

  /// Takes the value out of a password field, unless that is to be emptied.
  private func hidePassword(in writer: inout TreeWriter) {
    guard attributes.last(where: { $0.name == "type" })?.value == "password",
      attributes.last(where: { $0.name == "value" })?.value?.isEmpty == false
    else { return }
    writer.attribute("value", nil, separator: nil)
  }

  private func inheritGuard(in writer: inout TreeWriter) {
    guard listeners.contains(where: { Trigger.isCommand($0.trigger.name) }),
      !attributes.contains(where: { $0.name == ActionGuard.attribute })
    else { return }
    writer.environment.actionGuard?.write(to: &writer)
  }

  /// Adds the attribute that disables the element, if a view around it is disabled.
  private func inheritDisabling(in writer: inout TreeWriter) {
    if name == "a", attributes.contains(where: { $0.name == "href" }), !writer.environment.isEnabled
    {
      for (name, value) in [("href", nil), ("role", "link"), ("aria-disabled", "true")] {
        writer.attribute(name, value, separator: nil)
      }
    }
    let isControl =
      name == "button" || name == "input" || name == "select" || name == "textarea"
      || name == "option"
    guard isControl || listeners.contains(where: { Trigger.isAction($0.trigger.name) }),
      !writer.environment.isEnabled
    else { return }
    writer.attribute(isControl ? "disabled" : ReservedAttribute.disabled, "", separator: nil)
  }
}
