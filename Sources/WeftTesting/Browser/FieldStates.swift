/// A value for each of some nodes.
struct NodeMap<Value> {
  // The node is held so that no other can take over its identifier.
  private var entries: [ObjectIdentifier: (node: HTMLNode, value: Value)] = [:]

  var nodes: [HTMLNode] { entries.values.map(\.node) }

  subscript(node: HTMLNode) -> Value? {
    get { entries[ObjectIdentifier(node)]?.value }
    set { entries[ObjectIdentifier(node)] = newValue.map { (node, $0) } }
  }
}

/// What fields show where a visitor has changed them. A browser keeps that apart from attributes.
final class FieldStates {
  private var texts = NodeMap<String>()
  private var switches = NodeMap<Bool>()

  func setText(_ text: String, of field: HTMLNode) {
    texts[field] = text
  }

  /// Ticks a box or selects an option.
  func set(_ node: HTMLNode, on isOn: Bool) {
    switches[node] = isOn
  }

  /// The reverse of ``values(of:)``.
  func setValues(_ values: [String], of field: HTMLNode) {
    if field.name == "select" {
      for option in field.options { set(option, on: values.contains(value(of: option))) }
    } else if field.isTickable {
      if !values.isEmpty { for other in field.group { set(other, on: false) } }
      set(field, on: !values.isEmpty)
    } else if field.inputType != "file" {
      setText(values.first ?? "", of: field)
    }
  }

  /// Makes the node show what its attributes say.
  func revert(_ node: HTMLNode) {
    texts[node] = nil
    switches[node] = nil
  }

  /// A plain select always shows one option: the last that is set, or else its first.
  func isOn(_ node: HTMLNode) -> Bool {
    guard node.name == "option", let list = node.lineage.first(where: { $0.name == "select" }),
      list.attribute("multiple") == nil
    else { return isSet(node) }
    let options = list.options
    return node === options.last(where: isSet) ?? options.first
  }

  private func isSet(_ node: HTMLNode) -> Bool {
    switches[node] ?? (node.attribute(node.name == "option" ? "selected" : "checked") != nil)
  }

  func value(of node: HTMLNode) -> String {
    if node.name == "select" { return values(of: node).first ?? "" }
    if let typed = texts[node] { return typed }
    if node.name == "textarea" { return node.textContent }
    return node.attribute("value") ?? (node.isTickable ? "on" : node.textContent.squeezed)
  }

  /// What the field puts in an event or a submitted form.
  func values(of field: HTMLNode) -> [String] {
    guard field.name == "select" else {
      return field.isTickable && !isOn(field) ? [] : [value(of: field)]
    }
    return field.options.filter(isOn).map(value)
  }
}

extension HTMLNode {
  /// The values that a field's markup gives it.
  var markupValues: [String] { FieldStates().values(of: self) }
}
