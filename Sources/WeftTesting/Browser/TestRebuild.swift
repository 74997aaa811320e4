/// One replacement of the whole page, by the rules of the client's `rebuild` module.
final class TestRebuild {
  /// An edit that this many epochs ended without answering may be what ends them.
  private static let maximumStrikes = 2

  private unowned let client: TestClient
  private let start: EpochStart
  private let hasSameNodes: Bool
  private let oldBody: HTMLNode
  private let groups: ElementGroups
  private let focused: HTMLNode?
  private let edited: [HTMLNode]
  private let heldFields: [HTMLNode]
  private let submits: [(form: HTMLNode, values: [String])]
  private var strikes = NodeMap<Int>()
  private var isSaved = NodeMap<Bool>()

  private var counterparts = NodeMap<HTMLNode>()
  private var isSame = false
  private var sameForms: [HTMLNode] = []
  private var unplaced: [HTMLNode]
  private var carried: [HTMLNode] = []
  private var isLoss: Bool

  private var fields: FieldStates { client.fields }

  /// Whether an edit has no field yet, and the answer to another may bring one.
  var isWaiting: Bool { !unplaced.isEmpty && !carried.isEmpty }

  /// Takes note of the page, before the epoch's first frame is applied.
  init(client: TestClient, start: EpochStart, point: RestorePoint?) {
    (self.client, self.start, hasSameNodes) = (client, start, point?.end == .cleanWithSameNodes)
    (oldBody, groups, focused) = (client.dom.body, .init(in: client.dom.body), client.focused)
    edited = oldBody.descendants.filter { client.history.edited[$0] != nil }
    unplaced = edited
    let held = client.outbox.unsent
    heldFields = held.compactMap(\.field)
    submits = held.filter { $0.name == "submit" }.compactMap { event in
      client.dom.nodes[event.listener].map { ($0, event.values) }
    }
    isLoss = point.map { client.history.lastAction > $0.savedEvent } ?? false
    client.history.lastAction = 0
    for field in edited {
      strikes[field] = countStrikes(field)
      isSaved[field] = isSaved(field, through: point?.savedEvent ?? 0)
    }
  }

  /// Gives the page that the frame has built the visitor's edits and focus.
  func finish() {
    let body = client.dom.body
    let (old, new) = (oldBody.elementsBelow, body.elementsBelow)
    let areTwins = hasSameNodes && old.count == new.count
    isSame =
      start == .rebuildUnchanged || areTwins
      || (start == .restored && oldBody.reading == body.reading)
    match()
    if areTwins { for (element, twin) in zip(old, new) { counterparts[element] = twin } }
    placeEdits()
    sameForms = submits.map(\.form).filter(isSameForm)
    for submit in submits.reversed() where heir(of: submit.form) == nil { refill(submit) }
    if let field = focused.flatMap({ counterparts[$0] }) {
      (client.focused, client.hasUncommittedEdit) = (field, false)
    }
  }

  /// The element to send an old one's held events to, if its page or form is as it was.
  func heir(of element: HTMLNode) -> HTMLNode? {
    isSame || sameForms.contains { $0.contains(element) } ? counterparts[element] : nil
  }

  /// Tells the server the values of the fields that were carried over.
  func resendFields() {
    // An edit that was held until now has told the server already.
    for field in carried.filter({ !client.hasUnseenEdit($0) }) { client.announce(field) }
    carried = carried.filter(client.hasUnseenEdit)
    if isLoss || (!unplaced.isEmpty && carried.isEmpty) { client.reportLoss() }
    isLoss = false
  }

  /// The answer to one edit may bring the field or the option that another needs.
  func placeRemainingEdits() {
    guard !carried.contains(where: client.hasUnseenEdit) else { return }
    carried = []
    match()
    placeEdits()
    resendFields()
  }

  private func match() {
    counterparts = groups.match(in: client.dom.body, goesByPosition: start != .rebuildChanged)
  }

  private func countStrikes(_ field: HTMLNode) -> Int {
    let suspect = client.history.suspects[field]
    let earlier = suspect?.values == fields.values(of: field) ? suspect?.strikes ?? 0 : 0
    guard let edit = client.history.lastEdits[field] else { return earlier }
    return client.outbox.isUnanswered(edit.number) ? earlier + 1 : 0
  }

  /// Whether all that the visitor did to a field is among the events up to `savedEvent`.
  private func isSaved(_ field: HTMLNode, through savedEvent: Int) -> Bool {
    guard let edit = client.history.lastEdits[field], edit.number <= savedEvent,
      !client.hasUnseenEdit(field)
    else { return false }
    // A draft is neither what was sent nor what the server answered.
    return [edit.values, field.markupValues].contains(fields.values(of: field))
  }

  private func placeEdits() {
    unplaced.removeAll(where: place)
  }

  /// Returns whether the edit has been dealt with.
  private func place(_ old: HTMLNode) -> Bool {
    let values = fields.values(of: old)
    guard let field = counterparts[old],
      field.name != "select" || Set(field.options.map(fields.value)).isSuperset(of: values)
    else { return false }
    let restored = fields.values(of: field)
    // State that is not saved comes back empty, or as it was before the visitor edited it.
    let hasOwnValue = !restored.joined().isEmpty && restored != client.history.edited[old]
    if restored == values || (isSaved[old] == true && hasOwnValue) { return true }
    // A tick acts on its row, and on another page this may be another row.
    let isBare = ["name", "value"].allSatisfy { field.attribute($0) == nil }
    if !isSame, field.isTickable, isBare, !groups.named.contains(where: { $0 === old }) {
      return false
    }
    let count = strikes[old] ?? 0
    client.history.suspects[field] = (values, count)
    client.history.edited[field] = field.markupValues
    fields.setValues(values, of: field)
    if count < Self.maximumStrikes { carried.append(field) } else { isLoss = true }
    return true
  }

  /// Whether a form's submit means what it did, whatever has changed around the form.
  private func isSameForm(_ old: HTMLNode) -> Bool {
    guard start == .restored, let form = counterparts[old], form.reading == old.reading else {
      return false
    }
    let isNamed = groups.named.contains { old.contains($0) && form.contains(counterparts[$0]) }
    // The submit would overtake an edit that has yet to be sent again.
    let lacksEdit = edited.contains { field in
      guard old.contains(field), client.history.lastEdits[field] != nil,
        !heldFields.contains(where: { $0 === field })
      else { return false }
      guard let heir = counterparts[field] else { return true }
      return client.history.suspects[heir] != nil || unplaced.contains { $0 === field }
    }
    return isNamed && !lacksEdit
  }

  /// Gives the visitor back the texts of a submit that emptied its form and will not run.
  private func refill(_ submit: (form: HTMLNode, values: [String])) {
    var texts = stride(from: 1, to: submit.values.count, by: 2).map {
      (name: submit.values[$0 - 1], text: submit.values[$0])
    }
    for old in submit.form.descendants where old.isField {
      guard let field = counterparts[old],
        let index = texts.firstIndex(where: { $0.name == old.attribute("name") })
      else { continue }
      let text = texts.remove(at: index).text
      guard !text.isEmpty, fields.value(of: old).isEmpty, fields.value(of: field).isEmpty,
        field.name != "select", !field.isDisabled, field.attribute("readonly") == nil
      else { continue }
      fields.setText(text, of: field)
      carried.append(field)
    }
  }
}

extension HTMLNode {
  /// The values that a field's markup gives it.
  var markupValues: [String] { FieldStates().values(of: self) }
}
