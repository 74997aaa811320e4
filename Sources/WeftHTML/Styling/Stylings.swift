/// The modifiers around an element, innermost first.
final class Stylings: Decoration {
  /// A parser allows nothing between these and their parents.
  private static let unwrappable: Set = [
    "tr", "td", "th", "thead", "tbody", "tfoot", "caption", "option", "optgroup", "li", "legend",
    "summary",
  ]

  let all: [Styling]

  init(_ all: [Styling]) {
    self.all = all
  }

  func isEqual(to other: any Decoration) -> Bool { all == (other as? Stylings)?.all }

  func write(text: String, to writer: inout TreeWriter) {
    HTMLElement.write(span { text }, to: &writer)
  }

  /// Opens the wrappers that `tag` needs and then its own element, each with its attributes.
  func open(_ tag: StartTag, in writer: inout TreeWriter) {
    let boxes = boxes(around: tag)
    for (index, attributes) in boxes.enumerated().reversed() {
      // A `span` is legal wherever the element is, even in a paragraph.
      writer.open(index == 0 ? tag.name : "span")
      for attribute in attributes { attribute.write(to: &writer) }
    }
    writer.didDecorate(wrappers: boxes.count - 1)
  }

  /// Returns the attributes for an element, and then for each wrapper around it.
  private func boxes(around tag: StartTag) -> [[HTMLAttribute]] {
    // The last counts. Of two fonts that should be the inner one, and of two labels the outer.
    let inner = all.filter { $0.layer == .element }
    let own = inner.flatMap(\.attributes)
    let styles = own.filter(\.isStyle)
    let others = own.filter { !$0.isStyle }
    var boxes = [styles.reversed() + tag.attributes + others]
    // Assistive technology ignores the label of an element that has no role.
    if tag.name == "div" || tag.name == "span", others.contains(where: { $0.name == "aria-label" }),
      !boxes[0].sets("role")
    {
      boxes[0].append(.attribute("role", others.sets("aria-label") ? "group" : nil))
    }
    var reached = tag.layer
    var reserved = Set(inner.lazy.flatMap(\.claims))
    var claimed: Set<String> = []
    var padding: [String: String] = [:]
    for styling in all where styling.layer != .element && styling.layer != .placement {
      let isInOrder =
        styling.layer >= reached && !styling.needsWrapper
        && claimed.isDisjoint(with: styling.claims)
      let fits = isInOrder && reserved.isDisjoint(with: styling.claims)
      if !fits, !Self.unwrappable.contains(tag.name) {
        boxes.append([.class(isInOrder ? "weft-box weft-snug" : "weft-box")])
        reserved = []
        claimed = []
        padding = [:]
      }
      boxes[boxes.count - 1] += styling.attributes
      for (side, length) in styling.padding.sorted(by: <) {
        guard let earlier = padding.updateValue(length, forKey: side) else { continue }
        padding[side] = "calc(\(earlier) + \(length))"
        boxes[boxes.count - 1].append(.style(side, padding[side]))
      }
      reached = styling.layer
      claimed.formUnion(styling.claims)
    }
    boxes[boxes.count - 1] += all.filter { $0.layer == .placement }.flatMap(\.attributes)
    return boxes
  }
}

extension HTMLAttribute {
  fileprivate var isStyle: Bool { treatment == .addStyle }
}

extension [HTMLAttribute] {
  fileprivate func sets(_ name: String) -> Bool { last { $0.name == name }?.value != nil }
}
