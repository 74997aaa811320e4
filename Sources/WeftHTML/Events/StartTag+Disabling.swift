import WeftCore

extension StartTag {
  /// Adds the attribute that disables the element, if a view around it is disabled.
  func inheritDisabling(in writer: inout TreeWriter) {
    let isControl =
      name == "button" || name == "input" || name == "select" || name == "textarea"
      || name == "option"
    guard isControl || listeners.contains(where: { Trigger.isAction($0.trigger.name) }),
      !writer.environment.isEnabled
    else { return }
    writer.attribute(isControl ? "disabled" : ReservedAttribute.disabled, "", separator: nil)
  }
}
