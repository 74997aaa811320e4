/// Knows which nodes of a page hold secrets, and which listeners their events can reach.
struct SecretFields {
  /// Recognises a secret field that is mounted again as plain text, or rebuilt in a new epoch.
  private(set) var names: Set<String> = []
  /// Recognises a secret field that has neither name nor id, by its value.
  var lastUnnamedValue: String?

  /// The name of each secret node, by id. One stays secret if "show password" changes its type.
  private var secrets: [Int: String] = [:]
  /// The secret nodes in or at each element, fields first.
  private var inside: [Int: [Int]] = [:]
  /// The frame that removed a secret node. Its events keep coming until the client has seen that.
  private var removals: [Int: Int] = [:]

  func name(of id: Int) -> String? { secrets[id] }

  mutating func forgetNodes() {
    secrets = [:]
    inside = [:]
    removals = [:]
  }

  /// Looks for secrets among nodes that are new or have changed.
  mutating func note(_ nodes: [HTMLNode], in page: MemoryDOM) {
    for node in nodes where node.name != nil {
      guard let id = page.id(of: node), secrets[id] != nil || isSecret(node) else { continue }
      names.insert(node.secretName)
      guard secrets.updateValue(node.secretName, forKey: id) == nil else { continue }
      for holder in node.lineage.compactMap(page.id) {
        let position = node.hasValue ? 0 : inside[holder]?.count ?? 0
        inside[holder, default: []].insert(id, at: position)
      }
    }
  }

  mutating func noteRemovals(from page: MemoryDOM, by frame: Int) {
    for id in secrets.keys where page.nodes[id] == nil && removals[id] == nil {
      removals[id] = frame
    }
  }

  /// Returns the name of a secret that `event` may have come from. One that bubbled does not say
  /// where it began, so any secret inside the listener counts, as does a sensitive element around
  /// it.
  func possibleSource(of event: ClientMessage.Event, on listener: HTMLNode) -> String? {
    let id = inside[event.node]?.first { event.acknowledgedFrame < removals[$0] ?? .max }
    return id.flatMap(name) ?? listener.lineage.first(where: \.isMarkedSensitive)?.secretName
  }

  private func isSecret(_ node: HTMLNode) -> Bool {
    guard node.hasValue else {
      let markup = node.attribute(ReservedAttribute.markup)
      return node.isMarkedSensitive || markup?.lowercased().contains("password") == true
    }
    let isKnown =
      node.secretName.isEmpty
      ? lastUnnamedValue == node.attribute("value") ?? node.textContent
      : names.contains(node.secretName)
    return isKnown || node.isSecretField || node.isSensitive
  }
}

extension HTMLNode {
  /// Whether this is a field, or an `input` that is a button and has its title for a value.
  var hasValue: Bool { isControl && name != "button" }

  fileprivate var isMarkedSensitive: Bool { has(ReservedAttribute.sensitive) }

  fileprivate var secretName: String { attribute("name") ?? attribute("id") ?? "" }
}
