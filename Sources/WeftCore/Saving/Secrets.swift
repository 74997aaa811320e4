/// Recognises what has been typed into a page's secure fields, wherever it has been copied to.
/// It holds hashes, so it keeps no secret alive.
package final class Secrets {
  private static let capacity = 256

  /// Whether the handlers of a secure field are running.
  package fileprivate(set) var isBeingWritten = false
  /// What the field that is being typed in holds. The next keystroke replaces it.
  private var latest: (field: Int, hashes: [Int]) = (0, [])
  /// What the fields held when something else happened, which may have made a copy.
  private var settled: [Int] = []

  package func contains(_ text: String) -> Bool {
    let hash = text.hashValue
    return latest.hashes.contains(hash) || settled.contains(hash)
  }

  /// Adds another form of what was just typed, such as the trimmed text.
  package func add(_ text: String) {
    if !text.isEmpty, latest.hashes.count < Self.capacity { latest.hashes.append(text.hashValue) }
  }

  fileprivate func noteEvent(on node: Int, secrets: [String]) {
    if node != latest.field || secrets.isEmpty {
      settled.removeAll(where: latest.hashes.contains)
      settled = (settled + latest.hashes).suffix(Self.capacity)
    }
    latest = (node, [])
    secrets.forEach(add)
  }
}

extension Tree {
  /// Runs an event's handlers, having noted the secrets among its values.
  func screening(_ event: String, values: [String], on id: Int, handlers: () -> Void) {
    let isEdit = event == "input" || event == "change"
    guard isEdit || event == "submit", let block = listeners[id],
      let index = block.indexOfListener(id)
    else {
      secrets?.noteEvent(on: id, secrets: [])
      return handlers()
    }
    let listener = PageNode(NodeReference(block, index: index))
    let fields = ([listener] + listener.descendants).filter { $0.isField && $0.isSecure }
    let found: [String]
    if isEdit {
      // An edit that bubbled does not say where it began. A field with a listener has told us.
      found = fields.contains { $0.id == id || !$0.hasListener } ? values : []
    } else {
      let names = fields.compactMap { $0["name"] }
      found = stride(from: 1, to: values.count, by: 2).filter { names.contains(values[$0 - 1]) }
        .map { values[$0] }
    }
    if !found.isEmpty { secrets = secrets ?? Secrets() }
    secrets?.noteEvent(on: id, secrets: found)
    guard listener.isField, !found.isEmpty, let keeper else { return handlers() }
    secrets?.isBeingWritten = true
    keeper.guardingSecret(handlers)
    secrets?.isBeingWritten = false
  }
}

extension PageNode {
  fileprivate var hasListener: Bool {
    reference.block.shape.nodes[reference.index].triggers.contains { $0.name == "input" }
  }

  fileprivate var isSecure: Bool {
    type == "password" || self["autocomplete"]?.hasSuffix("-password") == true
      || lineage.contains { $0.has("data-weft-sensitive") }
  }
}
