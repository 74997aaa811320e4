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

  /// Recognises one text.
  struct Mark: Equatable {
    /// A shorter text turns up in others by chance.
    private static let shortestPart = 6

    fileprivate let hash: Int
    private let length: Int

    init(_ text: some StringProtocol) {
      hash = String(text).hashValue
      length = text.count
    }

    func isPart(of text: String) -> Bool {
      guard length >= Self.shortestPart else { return Mark(text) == self }
      return text.prefix(400).indices.contains { Mark(text[$0...].prefix(length)) == self }
    }
  }

  fileprivate static let capacity = 256

  package fileprivate(set) var edit: Edit?
  /// The fields and forms that have sent secrets.
  fileprivate var senders: [ElementHandle] = []
  /// What the field that is being typed in holds. The next keystroke replaces it.
  private var latest: (field: Int, marks: [Mark]) = (0, [])
  /// What the fields held when something else happened, which may have made a copy.
  private var settled: [Mark] = []

  /// Whether the browser still has a field that was given a secret, and so can send that again.
  package var isOnPage: Bool { senders.contains { $0.node != nil } }

  package func contains(_ text: String) -> Bool {
    let mark = Mark(text)
    return latest.marks.contains(mark) || settled.contains(mark)
  }

  fileprivate var marks: [Mark] { latest.marks + settled }

  /// Adds another form of what was just typed, such as the trimmed text.
  package func add(_ text: String) {
    if !text.isEmpty, latest.marks.count < Self.capacity { latest.marks.append(Mark(text)) }
  }

  fileprivate func noteEvent(on node: Int, secrets: [String]) {
    if node != latest.field || secrets.isEmpty {
      settled.removeAll(where: latest.marks.contains)
      settled = (settled + latest.marks).suffix(Self.capacity)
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
  /// Notes the text of a secret field, which the server may have given it.
  func hideFromInspection(_ text: String) {
    let mark = Secrets.Mark(text)
    guard !text.isEmpty, secrets?.contains(text) != true, !heldSecrets.contains(mark) else {
      return
    }
    heldSecrets = heldSecrets.suffix(Secrets.capacity) + [mark]
  }

  /// Says whether a text has a secret in it. It is nil for a page that has had none.
  package var secretFinder: ((String) -> Bool)? {
    let marks = heldSecrets + (secrets?.marks ?? [])
    return marks.isEmpty ? nil : { text in marks.contains { $0.isPart(of: text) } }
  }

  /// A number that changes when the page gets another secret. It is 0 for a page that has had none.
  package var secretsDigest: Int {
    Set((heldSecrets + (secrets?.marks ?? [])).map(\.hash)).reduce(0, ^)
  }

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
    let inside = event == "submit" && name == "form" ? formMembers : descendants
    let fields = ([self] + inside).filter(\.isSecretField)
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
