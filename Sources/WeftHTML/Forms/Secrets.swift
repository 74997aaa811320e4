/// Recognises what has been typed into a page's secret fields, wherever it has been copied to.
/// It holds hashes, so it keeps no secret alive.
package final class Secrets {
  /// An edit whose handlers are running.
  package enum Edit {
    /// It is of a secret field, so all that it changes is secret.
    case secret
    /// It is of an ordinary field, whose text happens to be that of a secret.
    case plain
  }

  private static let capacity = 256

  package fileprivate(set) var edit: Edit?
  /// The fields and forms that have sent secrets.
  fileprivate var senders: [ElementHandle] = []
  /// What the field that is being typed in holds. The next keystroke replaces it.
  private var latest: (field: Int, hashes: [Int]) = (0, [])
  /// What the fields held when something else happened, which may have made a copy.
  private var settled: [Int] = []

  /// Whether the browser still has a field that was given a secret, and so can send that again.
  package var isOnPage: Bool { senders.contains { $0.node != nil } }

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

/// Watches what the handlers of an event change, if that event has brought a secret's text.
package protocol SecretObserver: AnyObject {
  /// The handlers are about to run, and ``Secrets/edit`` says what they are for.
  func secretHandlersWillRun()
  func secretHandlersDidRun()
}

extension BrowserBridge {
  /// Runs the handlers of an event, having noted the secrets among its values.
  /// `listener` is nil for an event of the page as a whole.
  package func notingSecrets<Result, Failure>(
    in values: [String], of event: String, on listener: PlacedNode?,
    handlers: () throws(Failure) -> Result
  ) throws(Failure) -> Result {
    let found = listener?.secretValues(among: values, of: event) ?? []
    if secrets == nil, !found.isEmpty { secrets = Secrets() }
    guard let secrets else { return try handlers() }
    secrets.noteEvent(on: listener?.id ?? 0, secrets: found)
    let isEdit = listener?.isField == true && (event == "input" || event == "change")
    guard let listener, !found.isEmpty || isEdit && values.contains(where: secrets.contains) else {
      return try handlers()
    }
    if !found.isEmpty {
      secrets.senders.removeAll { $0.id == nil || $0.id == listener.id }
      secrets.senders.append(listener.handle)
    }
    secrets.edit = !isEdit ? nil : found.isEmpty ? .plain : .secret
    secretObserver?.secretHandlersWillRun()
    defer {
      secretObserver?.secretHandlersDidRun()
      secrets.edit = nil
    }
    return try handlers()
  }
}

extension PlacedNode {
  fileprivate func secretValues(among values: [String], of event: String) -> [String] {
    guard event == "input" || event == "change" || event == "submit" else { return [] }
    let fields = ([self] + descendants).filter(\.isSecretField)
    if event == "submit" {
      let names = fields.compactMap { $0.attribute("name") }
      return stride(from: 1, to: values.count, by: 2).filter { names.contains(values[$0 - 1]) }
        .map { values[$0] }
    }
    // An edit that bubbled does not say where it began. A field that listens has sent its own.
    let mayBeSecret = fields.contains { field in
      field.id == id || !field.triggers.contains { $0.name == "input" }
    }
    return mayBeSecret ? values : []
  }
}
