extension Tree {
  /// The values that an element's handlers get for an event, or nil if a browser that shows the
  /// page as it is could not have fired it.
  func admit(_ event: String, values: [String], on element: PageNode) -> [String]? {
    if let start = sequel?.start, let timer, timer.now() - start > Sequel.lifetime { sequel = nil }
    defer { if let sequel { sequel.start = sequel.start ?? timer?.now() } }
    if let sequel {
      if sequel.event == event, sequel.node == element.id {
        self.sequel = nil
        return sequel.admit(values)
      }
      let isBubbling = (event == "click" || event == "input") && sequel.path.contains(element.id)
      if Trigger.isAction(event), !isBubbling { self.sequel = nil }
    }
    if barriers == .present, element.bars(event) { return nil }

    switch event {
    case "click":
      if barriers != .none, element.isSubmitButton { expectSubmit(after: element) }
      return values
    case "input", "change":
      guard let admitted = element.admit(edit: values) else { return nil }
      if event == "input", element.isTickable || element.name == "select" {
        sequel = Sequel("change", on: element.id, path: element.lineage.dropFirst().map(\.id)) {
          $0 == values ? admitted : nil
        }
      }
      return admitted
    case "submit":
      // One that bubbled is that of any form inside.
      let forms =
        element.name == "form" ? [element] : element.descendants.filter { $0.name == "form" }
      guard !forms.isEmpty else { return values }
      return forms.compactMap { FormOffer($0).admit(values) }.max { $0.count < $1.count }
    default:
      return values
    }
  }

  private func expectSubmit(after button: PageNode) {
    guard let form = button.lineage.first(where: { $0.name == "form" }) else { return }
    sequel = Sequel(
      "submit", on: form.id, path: button.lineage.dropFirst().map(\.id),
      admit: FormOffer(form).admit)
  }
}

extension PageNode {
  fileprivate func bars(_ event: String) -> Bool {
    // A web component tells what a visitor did by events of its own naming.
    let isComponents = isCustom && event != "blur" && !event.hasPrefix("weft-")
    guard Trigger.isAction(event) else { return isComponents && isDisabled }
    return isDisabled || isInert
  }
}
