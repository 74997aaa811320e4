/// What a browser could send for a form as it is rendered.
struct FormOffer {
  /// What the controls of one name can send.
  private struct Entry {
    var takesAnything = false
    var choices: Set<String> = []
    /// The values of read-only fields.
    var fixed: [String] = []
  }

  /// False if the form has submit buttons, and none that can be pressed. Enter does nothing then.
  let canSubmit: Bool
  /// Whether the form may have fields that no view wrote.
  private let takesOtherNames: Bool
  private var entries: [String: Entry] = [:]

  init(_ form: PageNode) {
    var nodes = form.descendants
    if let id = form["id"] { nodes += form.page.filter { $0["form"] == id } }
    let buttons = nodes.filter(\.isSubmitButton)
    takesOtherNames =
      form.isOpaque || nodes.contains { $0.isOpaque || $0.has("dirname") || $0.type == "image" }
    canSubmit = buttons.isEmpty || buttons.contains { !$0.isDisabled }

    for control in nodes where control.isField || control.isSubmitButton {
      guard let name = control["name"] else { continue }
      Self.add(control, to: &entries[name, default: Entry()])
    }
  }

  /// Takes alternating names and values, and leaves out the pairs that the form does not offer.
  func admit(_ values: [String]) -> [String]? {
    guard canSubmit else { return nil }
    // The event's own decoding refuses this.
    guard values.count.isMultiple(of: 2) else { return values }
    var fixedCounts: [String: Int] = [:]
    return stride(from: 0, to: values.count, by: 2).flatMap { index -> [String] in
      let (name, value) = (values[index], values[index + 1])
      guard let entry = entries[name] else { return takesOtherNames ? [name, value] : [] }
      if entry.takesAnything || entry.choices.contains(value) { return [name, value] }
      let count = fixedCounts[name, default: 0]
      guard count < entry.fixed.count else { return [] }
      fixedCounts[name] = count + 1
      return [name, entry.fixed[count]]
    }
  }

  private static func add(_ control: PageNode, to entry: inout Entry) {
    guard !control.isDisabled else { return }
    let inside = control.descendants
    if control.isOpaque || (control.name == "select" && inside.contains(where: \.isOpaque)) {
      entry.takesAnything = true
    } else if control.name == "select" {
      let options = inside.filter { $0.name == "option" && $0.isAvailable }
      entry.choices.formUnion(options.map(\.choiceValue))
    } else if control.isTickable {
      entry.choices.insert(control.choiceValue)
    } else if control.isButton, let value = control["value"] {
      entry.choices.insert(value)
    } else if control.isReadOnly,
      let value = inside.isEmpty ? control["value"] : control.textContent
    {
      entry.fixed.append(value)
    } else {
      entry.takesAnything = true
    }
  }
}
