import WeftHTML

/// Takes the values of password fields, and of fields marked sensitive, out of a tab's entries.
///
/// It follows the page in memory, since only the page says which fields those are.
package struct Redactor {
  private let page = MemoryDOM()
  /// The ids of secret fields. One stays secret even if "show password" changes its type.
  private var secrets: Set<Int> = []

  package init() {}

  /// What stands in a log for the value of the field with this name or id.
  package static func marker(for field: String) -> String { "[redacted:\(field)]" }

  /// The field that `value` stands for, if it is a marker.
  package static func field(in value: String) -> String? {
    value.wholeMatch(of: #/\[redacted:(.*)\]/#).map { String($0.1) }
  }

  package mutating func redact(_ entry: PatchLog.Entry) -> PatchLog.Entry {
    var entry = entry
    switch entry.kind {
    case .frame(var frame):
      frame.operations = frame.operations.map { redact($0) }
      entry.kind = .frame(frame)
    case .event(var event, let path):
      event.values = redactedValues(of: event)
      entry.kind = .event(event, path: path)
    case .wake, .read:
      break
    }
    return entry
  }

  private mutating func redact(_ operation: Frame.Operation) -> Frame.Operation {
    try? page.apply(operation)
    switch operation {
    case .epoch:
      secrets = []
    case .text(let id, let text):
      return .text(node: id, marker(forValueOf: page.nodes[id]?.parent, text) ?? text)
    case .attribute(let id, let name, let value):
      page.nodes[id].map { noteIfSecret($0) }
      guard name == "value", let marker = marker(forValueOf: page.nodes[id], value) else { break }
      return .attribute(node: id, name: name, value: marker)
    case .mount(let parent, let previous, var content):
      let mount = page.lastMount
      for node in mount.nodes.flatMap({ [$0] + $0.descendants }) { noteIfSecret(node) }
      for origin in mount.origins where !secrets.isEmpty {
        let (field, value) =
          origin.attribute.map { (origin.node, origin.node.attribute($0)) }
          ?? (origin.node.parent, origin.node.text)
        guard let marker = marker(forValueOf: field, value) else { continue }
        content[origin.item].replaceValue(at: origin.value, with: marker)
      }
      return .mount(parent: parent, after: previous, content: content)
    default:
      break
    }
    return operation
  }

  private mutating func noteIfSecret(_ node: HTMLNode) {
    let isSecret =
      node.attribute("type")?.lowercased() == "password"
      || node.attribute(ReservedAttribute.sensitive) != nil
    if isSecret, let id = page.id(of: node) { secrets.insert(id) }
  }

  /// An empty value hides nothing, and keeping it shows when a field was cleared.
  private func marker(forValueOf field: HTMLNode?, _ value: String?) -> String? {
    guard let field, isSecret(field), value?.isEmpty == false else { return nil }
    return Self.marker(for: field.attribute("name") ?? field.attribute("id") ?? "")
  }

  private func isSecret(_ node: HTMLNode) -> Bool {
    node.name == "input" || node.name == "textarea" || node.name == "select"
      ? node.lineage.contains { page.id(of: $0).map(secrets.contains) == true } : false
  }

  private func redactedValues(of event: ClientMessage.Event) -> [String] {
    guard !secrets.isEmpty else { return event.values }
    // Nothing says any more what a removed node was, and a dropped event is never replayed.
    guard let element = page.nodes[event.node] else { return [] }
    // An event that bubbled does not say where it began, so any secret field inside counts.
    let fields = ([element] + element.descendants).filter(isSecret)
    guard let first = fields.first else { return event.values }

    var values = event.values
    switch event.name {
    case "submit":
      for index in stride(from: 1, to: values.count, by: 2) {
        let field = fields.first { $0.attribute("name") == values[index - 1] }
        values[index] = marker(forValueOf: field, values[index]) ?? values[index]
      }
    case "keydown", "keyup":
      // Named keys such as Enter spell nothing.
      if values.first?.count == 1 { values = ["*", ""] }
    case let name where name.hasPrefix("key") || name.hasPrefix("pointer"):
      break
    default:
      values = values.map { marker(forValueOf: first, $0) ?? $0 }
    }
    return values
  }
}

extension MountItem {
  /// Replaces the template's `position`th value, if this item carries it.
  fileprivate mutating func replaceValue(at position: Int, with text: String) {
    var remaining = position
    func replace(in parts: [Part]) -> [Part] {
      func next<Value>(_ value: Value, or replacement: Value) -> Value {
        remaining -= 1
        return remaining == -1 ? replacement : value
      }
      return parts.map { part in
        guard case .element(let name, let attributes, let children) = part else {
          return next(part, or: .text(text))
        }
        let replaced = attributes.enumerated().map {
          $0.isMultiple(of: 2) ? $1 : next($1, or: text)
        }
        return .element(name: name, attributes: replaced, children: replace(in: children))
      }
    }

    switch self {
    case .definition(let id, let parts):
      self = .definition(id: id, parts: replace(in: parts))
    case .instance(var overrides):
      for (index, override) in overrides.enumerated() {
        if case .value = override, remaining == 0 { overrides[index] = .value(text) }
        if case .skip(let count) = override { remaining -= count } else { remaining -= 1 }
      }
      self = .instance(overrides)
    case .selection:
      break
    }
  }
}
