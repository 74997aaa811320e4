/// Sets a chart's selection from clicks and keys.
struct Chooser {
  let selection: Selection
  /// The values that can be selected, in their order on the page.
  let values: [PlotValue]
  let selected: PlotValue?
  let isRightToLeft: Bool

  func toggle(_ value: PlotValue) {
    selection.set(value == selected ? nil : value)
  }

  /// Selects the next value or the one before. With nothing selected, it starts from that end.
  func move(by step: Int) {
    guard !values.isEmpty else { return }
    let place = selected.flatMap(values.firstIndex).map { $0 + step } ?? (step > 0 ? 0 : .max)
    selection.set(values[min(max(place, 0), values.count - 1)])
  }
}

extension HTMLElement {
  /// Lets a click on this item select `value`, if the chart has a selection.
  func choosing(_ value: PlotValue, with chooser: Chooser?) -> Self {
    guard let chooser else { return self }
    return attributes(.aria("current", value == chooser.selected ? "true" : nil))
      .on(.click) { chooser.toggle(value) }
  }

  /// Lets the arrow keys move the selection through this list, if the chart has one.
  func movingSelection(with chooser: Chooser?) -> Self {
    guard let chooser else { return self }
    let right = chooser.isRightToLeft ? -1 : 1
    return attributes(.tabindex(0))
      .on(.keyDown(.rightArrow).preventingDefault()) { chooser.move(by: right) }
      .on(.keyDown(.leftArrow).preventingDefault()) { chooser.move(by: -right) }
      .on(.keyDown(.downArrow).preventingDefault()) { chooser.move(by: 1) }
      .on(.keyDown(.upArrow).preventingDefault()) { chooser.move(by: -1) }
      .on(.keyDown(.escape)) { chooser.selection.set(nil) }
  }
}
