/// One replacement of the whole page, by the rules of the client's `rebuild` module.
final class TestRebuild {
  private struct Edit {
    let old: HTMLNode
    let values: [String]
    /// How many epochs in a row have left these values unanswered.
    let unanswered: Int
    /// Whether the restored state shows all that the visitor did to the field.
    let isSaved: Bool
  }

  /// An edit that this many epochs left unanswered may be what ends them, so it is not sent again.
  private static let maximumUnanswered = 2

  private unowned let client: TestClient
  private let oldBody: HTMLNode
  private let before: PageSurvey
  private let focused: HTMLNode?
  private var isSame: Bool
  private var hasLoss: Bool
  private var successors = NodeMap<HTMLNode>()
  private var unplaced: [Edit]
  /// The old fields whose edits are too risky to send.
  private var withheld: [HTMLNode] = []
  /// The new fields that got an edit, for the server to hear of.
  private var written: [HTMLNode] = []

  private var fields: FieldStates { client.fields }

  /// Whether an edit has no field yet, and the answer to another may bring one.
  private(set) var isWaiting = false

  /// Takes note of the page, before the epoch's first frame is applied.
  init(client: TestClient, start: EpochStart, point: RestorePoint?, hasAllArrived: Bool) {
    self.client = client
    oldBody = client.dom.body
    before = PageSurvey(of: oldBody, keys: client.keys)
    focused = client.focused
    isSame = start == .rebuildUnchanged || point?.end == .cleanWithSameNodes
    // An action that was sent may have run, so it is never sent again.
    let isDoubtful = client.outbox.doubtfulCount > 0 && (point?.end ?? .unknown) == .unknown
    let lastAction = client.outbox.lastAction > 0 ? client.outbox.lastAction : client.earlierAction
    client.earlierAction = min(lastAction, 0)
    hasLoss = lastAction > point?.savedEvent ?? .max || (isDoubtful && !hasAllArrived)
    unplaced = oldBody.descendants.filter { client.valuesBeforeEdit[$0] != nil }.map { old in
      let values = client.fields.values(of: old)
      let carried = client.carriedEdits[old]
      var unanswered = carried?.values == values ? carried?.unanswered ?? 0 : 0
      guard let sent = client.outbox.lastEdits[old] else {
        return Edit(old: old, values: values, unanswered: unanswered, isSaved: false)
      }
      unanswered = client.outbox.isUnanswered(sent.number) ? unanswered + 1 : 0
      // A draft is neither what was sent nor what the server answered.
      let isSaved =
        sent.number <= point?.savedEvent ?? 0 && !client.hasUnseenEdit(old)
        && [sent.values, old.markupValues].contains(values)
      return Edit(old: old, values: values, unanswered: unanswered, isSaved: isSaved)
    }
  }

  /// Gives the page that the frame has built the visitor's edits and focus, and sends the events
  /// of `held` that still mean what they did.
  func finish(sending held: [TestOutbox.Event]) {
    let after = PageSurvey(of: client.dom.body, keys: client.keys)
    isSame =
      (isSame || oldBody.digest == client.dom.body.digest)
      && (before.keys.isEmpty || before.keys == after.keys)
    successors = before.successors(in: after, isSame: isSame)
    placeEdits()
    if let field = focused.flatMap({ successors[$0] }) { client.moveFocusSilently(to: field) }

    // A submit still means what it did if its form reads the same and has all of its edits.
    let missing = withheld + unplaced.map(\.old)
    let sameForms = held.filter { $0.name == "submit" }.map(\.listener).filter { form in
      form.digest == successors[form]?.digest && !missing.contains(where: form.contains)
    }
    func target(of old: HTMLNode) -> HTMLNode? {
      if old === oldBody { return client.dom.body }
      return isSame || sameForms.contains { $0.contains(old) } ? successors[old] : nil
    }
    let dropped = held.filter { target(of: $0.listener) == nil }
    let kept = held.compactMap { event -> TestOutbox.Event? in
      guard let listener = target(of: event.listener) else { return nil }
      var event = event
      event.listener = listener
      event.field = event.field.flatMap(target)
      return event
    }

    // The edits go first, because the visitor had made them when the held events happened.
    for field in written where !kept.contains(where: { $0.field === field }) {
      client.announce(field)
    }
    for event in kept { client.post(event) }
    for event in dropped.reversed() where event.name == "submit" { refill(after: event) }
    hasLoss = hasLoss || dropped.contains { $0.field == nil }
    awaitAnswers()
  }

  /// The answer to one edit may bring the field or the option that another needs.
  func placeRemainingEdits() {
    guard !written.contains(where: client.hasUnseenEdit) else { return }
    let after = PageSurvey(of: client.dom.body, keys: client.keys)
    let found = before.successors(in: after, isSame: false)
    for edit in unplaced { successors[edit.old] = found[edit.old] ?? successors[edit.old] }
    placeEdits()
    written.forEach(client.announce)
    awaitAnswers()
  }

  private func awaitAnswers() {
    isWaiting = !unplaced.isEmpty && written.contains(where: client.hasUnseenEdit)
    // The server tells of any saved edit that it has dropped. Its field may just be late.
    let isEditLost = !isWaiting && unplaced.contains { !$0.isSaved }
    if hasLoss || !withheld.isEmpty || isEditLost { client.reportLoss() }
    hasLoss = false
    withheld = []
  }

  private func placeEdits() {
    written = []
    unplaced = unplaced.filter { edit in
      guard let field = successors[edit.old], client.dom.id(of: field) != nil,
        field.name != "select" || Set(field.options.map(fields.value)).isSuperset(of: edit.values)
      else { return true }
      let restored = fields.values(of: field)
      // State that is not saved comes back empty, or as it was before the visitor edited it.
      let hasOwnValue = !restored.joined().isEmpty && restored != client.valuesBeforeEdit[edit.old]
      if restored == edit.values || (edit.isSaved && hasOwnValue) { return false }
      client.carriedEdits[field] = (edit.values, edit.unanswered)
      client.valuesBeforeEdit[field] = field.markupValues
      fields.setValues(edit.values, of: field)
      if edit.unanswered < Self.maximumUnanswered {
        written.append(field)
      } else {
        withheld.append(edit.old)
      }
      return false
    }
  }

  /// Gives the visitor back the texts of a submit that emptied its form and will not run.
  private func refill(after submit: TestOutbox.Event) {
    var texts = stride(from: 1, to: submit.values.count, by: 2).map {
      (name: submit.values[$0 - 1], text: submit.values[$0])
    }
    for old in submit.listener.descendants where old.isField {
      guard let index = texts.firstIndex(where: { $0.name == old.attribute("name") }) else {
        continue
      }
      let text = texts.remove(at: index).text
      guard let field = successors[old], !text.isEmpty, fields.value(of: old).isEmpty,
        fields.value(of: field).isEmpty, field.name != "select", !field.isDisabled,
        field.attribute("readonly") == nil
      else { continue }
      fields.setText(text, of: field)
      client.announce(field)
    }
  }
}

extension HTMLNode {
  fileprivate func contains(_ node: HTMLNode) -> Bool { node.lineage.contains { $0 === self } }
}

extension HTMLNode {
  /// What the node reads: its elements, its texts, and where its links and pictures lead. The client's
  /// `matching.ts` compares the same things.
  var digest: String {
    let references = attributes.filter {
      ["href", "src", ReservedAttribute.markup].contains($0.name)
    }
    return "<\(name ?? text)\(references.map(\.value).joined())\(children.map(\.digest).joined())>"
      .digest
  }
}
