/// Takes the values of secret fields out of a tab's entries, along with the addresses of transfers.
///
/// It follows the page in memory, since only the page says which fields those are.
package struct Redactor {
  /// A place in a frame where a field gets its value.
  private struct Assignment {
    let field: Int
    let value: String
    let operation: Int
    /// Where in the operation, if that is a mount.
    var origin: Mount.Origin?
  }

  /// Stands for any key that types a character.
  package static let hiddenKey = "*"
  private static let markerPrefix = "[redacted:"

  private let page = MemoryDOM()
  private var secrets = SecretFields()
  private var texts = SecretTexts()

  package init() {}

  /// Creates a redactor for a later stretch of a tab, which knows the secrets of an earlier one.
  init(knowing earlier: Redactor) {
    secrets = earlier.secrets
    secrets.forgetNodes()
    texts = earlier.texts
    texts.noteEvent(on: 0, isEdit: false)
  }

  /// Returns the name or id of the field that `value` stands for, if it is a marker.
  package static func field(in value: String) -> String? {
    guard value.hasPrefix(markerPrefix), value.hasSuffix("]") else { return nil }
    return String(value.dropFirst(markerPrefix.count).dropLast())
  }

  package mutating func redact(_ entry: PatchLog.Entry) -> PatchLog.Entry {
    var entry = entry
    switch entry.kind {
    case .frame(var frame):
      redact(&frame.operations)
      frame.operations = frame.operations.map(Self.hidingAddresses)
      if !texts.isEmpty {
        frame.operations = frame.operations.map { $0.changingTexts(texts.concealed) }
      }
      secrets.noteRemovals(from: page, by: frame.number)
      entry.kind = .frame(frame)
    case .event(var event, let path):
      texts.noteEvent(on: event.node, isEdit: event.name == "input")
      event.values = redactedValues(of: event).map(texts.concealed)
      entry.kind = .event(event, path: path.map(texts.concealed))
    case .received(let receipt, let path):
      entry.kind = .received(concealed(receipt), path: path)
    case .firstValue(let receipt):
      entry.kind = .firstValue(concealed(receipt))
    case .answer(var answer):
      answer.json = concealed(inJSON: answer.json)
      answer.ids = answer.ids.map(texts.concealed)
      entry.kind = .answer(answer)
    case .failure(let words):
      entry.kind = .failure(texts.concealed(in: words))
    case .wake, .read:
      break
    }
    return entry
  }

  private func concealed(_ receipt: PatchLog.Receipt) -> PatchLog.Receipt {
    PatchLog.Receipt(source: receipt.source, json: concealed(inJSON: receipt.json))
  }

  /// Only the strings in a value are looked at, so that it stays JSON.
  func concealed(inJSON json: String) -> String {
    guard !texts.isEmpty else { return json }
    return json.replacing(#/"(?:[^"\\]|\\.)*+"/#) { quoted in
      let text = (try? Payload.decode(String.self, from: String(quoted.output))) ?? ""
      let hidden = texts.concealed(in: text)
      return hidden == text ? String(quoted.output) : (try? Payload.encode(hidden)) ?? "\"\""
    }
  }

  private static func hidingAddresses(in operation: Frame.Operation) -> Frame.Operation {
    guard case .command(let node, let name, let arguments) = operation else { return operation }
    let prefix = TransferNames.pathPrefix
    var hidden = arguments.map { $0.contains(prefix) ? prefix + "*" : $0 }
    // The file's name may be sensitive, and the event that announced it has it otherwise.
    if name == TransferNames.startUpload { hidden = Array(hidden.prefix(2)) }
    return .command(node: node, name: name, arguments: hidden)
  }

  private mutating func redact(_ operations: inout [Frame.Operation]) {
    // The whole frame comes first, as it may set a value before the mark that makes it secret.
    let assignments = operations.indices.flatMap { apply(operations[$0], at: $0) }
    for assignment in assignments {
      guard let name = secrets.name(of: assignment.field) else { continue }
      let marker = conceal(assignment.value, of: name, isSecretItself: true)
      switch (operations[assignment.operation], assignment.origin) {
      case (.text(let id, _), _):
        operations[assignment.operation] = .text(node: id, marker)
      case (.attribute(let id, let name, _), _):
        operations[assignment.operation] = .attribute(node: id, name: name, value: marker)
      case (.mount(let parent, let previous, var content), let origin?):
        content[origin.item].replaceValue(at: origin.value, with: marker)
        operations[assignment.operation] = .mount(parent: parent, after: previous, content: content)
      default:
        break
      }
    }
  }

  private mutating func apply(_ operation: Frame.Operation, at index: Int) -> [Assignment] {
    func assignment(to node: HTMLNode?, of value: String?) -> [Assignment] {
      guard let node, node.hasValue, let id = page.id(of: node), let value else { return [] }
      return [Assignment(field: id, value: value, operation: index)]
    }

    guard (try? page.apply(operation)) != nil else { return [] }
    switch operation {
    case .epoch:
      secrets.forgetNodes()
      return []
    case .text(let id, let text):
      return assignment(to: page.nodes[id]?.parent, of: text)
    case .attribute(let id, let name, let value):
      guard let node = page.nodes[id] else { return [] }
      let isMark = name == ReservedAttribute.sensitive
      secrets.note(isMark ? node.withDescendants : [node], in: page)
      return name == "value" ? assignment(to: node, of: value) : []
    case .mount:
      secrets.note(page.lastMount.nodes.flatMap(\.withDescendants), in: page)
      return page.lastMount.origins.compactMap { origin in
        let node = origin.node
        var found =
          origin.attribute.map { assignment(to: node, of: node.attribute($0)).first }
          ?? assignment(to: node.parent, of: node.text).first
        found?.origin = origin
        return found
      }
    default:
      return []
    }
  }

  /// An empty value hides nothing, and keeping it shows when a field was cleared.
  private mutating func conceal(_ value: String, of name: String, isSecretItself: Bool = false)
    -> String
  {
    guard !value.isEmpty else { return value }
    if name.isEmpty { secrets.lastUnnamedValue = value }
    let marker = "\(Self.markerPrefix)\(name)]"
    if isSecretItself { texts.add(value, marker: marker, unlessShownIn: page.body) }
    return marker
  }

  private mutating func redactedValues(of event: ClientMessage.Event) -> [String] {
    // Events of the page as a whole come from no field.
    guard !secrets.names.isEmpty, event.node != 0 else { return event.values }
    // Nothing says any more what a removed node was, and a dropped event is never replayed.
    guard let listener = page.nodes[event.node] else { return [] }
    let source = secrets.possibleSource(of: event, on: listener)

    var values = event.values
    if event.name == "submit" {
      // Raw markup and web components can submit fields that the page does not show.
      let shown = listener.formMembers.filter(\.isControl)
        .compactMap { $0.attribute("name") }
      for index in stride(from: 1, to: values.count, by: 2) {
        let name = values[index - 1]
        guard secrets.names.contains(name) || (source != nil && !shown.contains(name)) else {
          continue
        }
        values[index] = conceal(
          values[index], of: name, isSecretItself: secrets.names.contains(name))
      }
      return values
    }
    guard let name = source else { return values }
    switch event.name.prefix(while: { $0 != ":" }) {
    case "keydown", "keyup":
      // Named keys such as Enter spell nothing, and a filter's key is in the event's name anyway.
      return values.first?.count == 1 && !event.name.contains(":") ? [Self.hiddenKey, ""] : values
    case TransferNames.filesEvent:
      // A password field in a drop zone is no source of files, and only their names tell anything.
      guard listener.isSensitive else { return values }
      return values.enumerated().map { $0 % 4 == 1 ? conceal($1, of: name) : $1 }
    case let type where type.hasPrefix("pointer") || ["weft-resize", "badinput"].contains(type):
      return values
    default:
      let isOwn = secrets.name(of: event.node) != nil && listener.isField && !listener.isTickable
      return values.map {
        conceal($0, of: name, isSecretItself: isOwn && listener.name != "select")
      }
    }
  }
}

extension MountItem {
  /// Replaces the template's `position`th value, if this item carries it.
  mutating func replaceValue(at position: Int, with text: String) {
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
