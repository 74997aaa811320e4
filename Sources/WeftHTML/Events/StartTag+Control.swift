import WeftCore

extension StartTag {
  /// The listeners, with those for edits marked if the server says what this field holds.
  var controllingListeners: [Listener] {
    guard listeners.contains(where: \.trigger.isEdit), namesState else { return listeners }
    return listeners.map { listener in
      var listener = listener
      listener.trigger.controlsField = listener.trigger.isEdit
      return listener
    }
  }

  @usableFromInline
  mutating func listen(for trigger: Trigger, action: Listener.Action, hasContent: Bool) {
    var trigger = trigger
    if hasContent, name == "textarea" { trigger.controlsField = trigger.isEdit }
    // A literal allocates faster than an empty array grows.
    let listener = Listener(trigger, action)
    if listeners.isEmpty { listeners = [listener] } else { listeners.append(listener) }
  }

  /// An attribute with a nil value counts too: that is how a box is told to be unticked.
  private var namesState: Bool {
    guard name == "input" || name == "select" || name == "textarea" else { return false }
    let type = attributes.last { $0.name == "type" }?.value
    let state = type == "checkbox" || type == "radio" ? "checked" : "value"
    return type != "file" && attributes.contains { $0.name == state }
  }
}
