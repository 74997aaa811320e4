import WeftCore

extension StartTag {
  /// The triggers, with those for edits marked if the server says what this field holds.
  var controllingTriggers: [Trigger] {
    guard triggers.contains(where: \.isEdit), namesState else { return triggers }
    return triggers.map { trigger in
      var trigger = trigger
      trigger.controlsField = trigger.isEdit
      return trigger
    }
  }

  /// An attribute with a nil value counts too: that is how a box is told to be unticked.
  private var namesState: Bool {
    guard name == "input" || name == "select" || name == "textarea" else { return false }
    let type = attributes.last { $0.name == "type" }?.value
    let state = type == "checkbox" || type == "radio" ? "checked" : "value"
    return type != "file" && attributes.contains { $0.name == state }
  }
}
