extension PageNode {
  /// The values of an `input` or `change` event that reached this element, or nil if neither it
  /// nor a field in it could have had them.
  func admit(edit values: [String]) -> [String]? {
    guard !isField else { return admit(own: values) }
    // An edit that bubbled does not say where it began.
    let inside = descendants
    if isOpaque || inside.contains(where: \.isOpaque) { return values }
    let fields = inside.filter(\.isField)
    guard !fields.isEmpty else { return values }
    let candidates = fields.filter { !$0.isDisabled && !$0.isInert }
      .compactMap { $0.admit(own: values) }
    return candidates.first { $0 == values } ?? candidates.first
  }

  private func admit(own values: [String]) -> [String]? {
    if name == "select" { return admit(options: values) }
    guard isTickable else { return isReadOnly ? nil : values }
    if isOpaque { return values }
    return values == [choiceValue] || (values.isEmpty && type == "checkbox") ? values : nil
  }

  /// A disabled option stays as it is: chosen if it was rendered so, and otherwise not.
  private func admit(options values: [String]) -> [String]? {
    let inside = descendants
    if isOpaque || inside.contains(where: \.isOpaque) { return values }
    let (options, wanted) = (inside.filter { $0.name == "option" }, Set(values))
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
  var isAvailable: Bool { !isDisabled || has("selected") }
}
