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

  /// There is no other kind of decoration, and a checked cast is slow.
  static func of(_ decoration: (any Decoration)?) -> Stylings? {
    decoration.map { unsafeDowncast($0 as AnyObject, to: Stylings.self) }
  }

  func isEqual(to other: any Decoration) -> Bool { all == Self.of(other)?.all }

  func write(text: String, to writer: inout TreeWriter) {
    HTMLElement.write(span { text }, to: &writer)
  }

  /// Opens the wrappers that `tag` needs and then its own element, each with its attributes.
  func open(_ tag: StartTag, in writer: inout TreeWriter) {
    let boxes = boxes(around: tag)
    for (index, attributes) in boxes.enumerated().reversed() {
      // A `span` is legal wherever the element is, even in a paragraph.
      var box = index == 0 ? tag : StartTag(name: "span", attributes: [])
      writer.open(box.name)
      for attribute in attributes { attribute.write(to: &writer) }
      for styling in all {
        guard let added = styling.additions?.tag,
          index == (styling.layer == .element ? 0 : boxes.count - 1)
        else { continue }
        box.add(added)
      }
      if index == 0 { writer.didDecorate(wrappers: boxes.count - 1) }
      box.finish(in: &writer)
    }
  }

  /// Returns the attributes for an element, and then for each wrapper around it.
  private func boxes(around tag: StartTag) -> [[HTMLAttribute]] {
    // The last counts. Of two fonts that should be the inner one, and of two labels the outer.
    var own: [HTMLAttribute] = []
    own.reserveCapacity(tag.attributes.count + 8)
    var reserved: Styling.Claims = []
    var isLabelled = false
    for styling in all.reversed() where styling.layer == .element {
      for attribute in styling.attributes.reversed() where attribute.isStyle {
        own.append(attribute)
      }
      reserved.formUnion(styling.claims)
    }
    own += tag.attributes
    for styling in all where styling.layer == .element {
      for attribute in styling.attributes where !attribute.isStyle {
        own.append(attribute)
        if attribute.name == "aria-label" { isLabelled = true }
      }
    }
    // Assistive technology ignores the label of an element that has no role.
    if isLabelled, tag.name == "div" || tag.name == "span", !own.sets("role") {
      own.append(.attribute("role", own.sets("aria-label") ? "group" : nil))
    }
    var boxes = [consume own]
    var reached = tag.layer
    var claimed: Styling.Claims = []
    var padding: [Styling.Padding] = []
    for styling in all where styling.layer != .element && styling.layer != .placement {
      let isInOrder =
        styling.layer >= reached && !styling.needsWrapper
        && claimed.isDisjoint(with: styling.claims)
      let fits = isInOrder && reserved.isDisjoint(with: styling.claims)
      if !fits, !Self.unwrappable.contains(tag.name) {
        boxes.append([.class(isInOrder ? "weft-box weft-snug" : "weft-box")])
        reserved = []
        claimed = []
        padding = []
      }
      boxes[boxes.count - 1] += styling.attributes
      for side in styling.padding {
        guard let index = padding.firstIndex(where: { $0.property == side.property }) else {
          padding.append(side)
          continue
        }
        padding[index].length = "calc(\(padding[index].length) + \(side.length))"
        boxes[boxes.count - 1].append(.style(side.property, padding[index].length))
      }
      reached = styling.layer
      claimed.formUnion(styling.claims)
    }
    for styling in all where styling.layer == .placement {
      boxes[boxes.count - 1] += styling.attributes
    }
    return boxes
  }
}

extension HTMLAttribute {
  fileprivate var isStyle: Bool { treatment == .addStyle }
}

extension [HTMLAttribute] {
  fileprivate func sets(_ name: String) -> Bool { last { $0.name == name }?.value != nil }
}
