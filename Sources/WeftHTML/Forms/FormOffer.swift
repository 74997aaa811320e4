/// The names and values that a browser could submit for a form as it is rendered.
package struct FormOffer {
  /// What the controls of one name can send.
  private struct Entry {
    var takesAnything = false
    var choices: Set<String> = []
    var readOnlyValues: [String] = []
  }

  /// False if the form has submit buttons, and none that can be pressed. Enter does nothing then.
  private let canSubmit: Bool
  /// Whether the form may have fields that no view wrote.
  private let takesOtherNames: Bool
  private var entries: [String: Entry] = [:]

  package init(_ form: PlacedNode) {
    let nodes = form.formMembers
    let buttons = nodes.filter(\.isSubmitButton)
    takesOtherNames =
      form.isOpaque
      || nodes.contains { $0.isOpaque || $0.has("dirname") || $0.inputType == "image" }
    canSubmit = buttons.isEmpty || buttons.contains { !$0.isDisabled }

    for control in nodes where control.isField || control.isSubmitButton {
      guard let name = control.attribute("name") else { continue }
      Self.add(control, to: &entries[name, default: Entry()])
    }
  }

  /// Takes alternating names and values, and leaves out the pairs that the form does not offer.
  /// Returns nil if the form cannot be submitted at all.
  package func offeredValues(among values: [String]) -> [String]? {
    guard canSubmit else { return nil }
    // A name without a value is malformed, which the event's own decoding reports.
    guard values.count.isMultiple(of: 2) else { return values }
    var readOnlyCounts: [String: Int] = [:]
    return stride(from: 0, to: values.count, by: 2).flatMap { index -> [String] in
      let name = values[index]
      let value = values[index + 1]
      guard let entry = entries[name] else { return takesOtherNames ? [name, value] : [] }
      if entry.takesAnything || entry.choices.contains(value) { return [name, value] }
      let count = readOnlyCounts[name, default: 0]
      guard count < entry.readOnlyValues.count else { return [] }
      readOnlyCounts[name] = count + 1
      return [name, entry.readOnlyValues[count]]
    }
  }

  private static func add(_ control: PlacedNode, to entry: inout Entry) {
    guard !control.isDisabled else { return }
    let inside = control.descendants
    if control.isOpaque || (control.name == "select" && inside.contains(where: \.isOpaque)) {
      entry.takesAnything = true
    } else if control.name == "select" {
      entry.choices.formUnion(control.options.filter(\.isAvailable).map(\.choiceValue))
    } else if control.isTickable {
      entry.choices.insert(control.choiceValue)
    } else if control.isButton, let value = control.attribute("value") {
      entry.choices.insert(value)
    } else if control.isReadOnly,
      let value = inside.isEmpty ? control.attribute("value") : control.textContent
    {
      entry.readOnlyValues.append(value)
    } else {
      entry.takesAnything = true
    }
  }
}

extension PlacedNode {
  /// Takes the values of an `input` or `change` event that reached this element, and leaves out
  /// those that it does not offer. Returns nil if no field at or in it could have sent the event.
  package func offeredValues(ofEdit values: [String]) -> [String]? {
    guard !isField else { return offeredOwnValues(among: values) }
    // An edit that bubbled does not say where it began.
    let inside = descendants
    if isOpaque || inside.contains(where: \.isOpaque) { return values }
    let fields = inside.filter(\.isField)
    guard !fields.isEmpty else { return values }
    let candidates = fields.filter { !$0.isDisabled && !$0.isInert }
      .compactMap { $0.offeredOwnValues(among: values) }
    return candidates.first { $0 == values } ?? candidates.first
  }

  private func offeredOwnValues(among values: [String]) -> [String]? {
    if name == "select" { return offeredOptions(among: values) }
    guard isTickable else { return isReadOnly ? nil : values }
    if isOpaque { return values }
    return values == [choiceValue] || (values.isEmpty && inputType == "checkbox") ? values : nil
  }

  /// A disabled option stays as it is: chosen if it was rendered so, and otherwise not.
  private func offeredOptions(among values: [String]) -> [String]? {
    if isOpaque || descendants.contains(where: \.isOpaque) { return values }
    let wanted = Set(values)
    if has("multiple") {
      return options.filter { $0.isDisabled ? $0.has("selected") : wanted.contains($0.choiceValue) }
        .map(\.choiceValue)
    }
    // Only a list box can have no choice.
    if values.isEmpty { return has("size") ? values : nil }
    let isOffered = options.contains { $0.isAvailable && wanted.contains($0.choiceValue) }
    return values.count == 1 && isOffered ? values : nil
  }

  /// Whether this option can be the value of its `select`.
  fileprivate var isAvailable: Bool { !isDisabled || has("selected") }
}
