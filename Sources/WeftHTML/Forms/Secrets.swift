/// Recognises what has been typed into a page's secret fields, wherever it has been copied to.
/// It holds hashes, so it keeps no secret alive.
package final class Secrets {
  private static let capacity = 256

  /// Whether the handlers of a secret field are running.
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

/// Watches what the handlers of a secret field change, since all of that is secret too.
package protocol SecretObserver: AnyObject {
  func secretHandlersWillRun()
  func secretHandlersDidRun(_ secrets: Secrets)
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
    guard !found.isEmpty, listener?.isField == true else { return try handlers() }

    secrets.isBeingWritten = true
    secretObserver?.secretHandlersWillRun()
    defer {
      secretObserver?.secretHandlersDidRun(secrets)
      secrets.isBeingWritten = false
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
