/// A page's elements in document order, grouped by all that tells them apart.
struct ElementGroups {
  private let groups: [[String?]: [HTMLNode]]

  init(in body: HTMLNode) {
    let elements = body.elementsBelow
    func table(by attribute: String, of tag: String) -> [String?: String] {
      let pairs = elements.filter { $0.name == tag }.map {
        ($0.attribute(attribute), $0.textContent)
      }
      return Dictionary(pairs) { first, _ in first }
    }
    let (labels, texts) = (table(by: "for", of: "label"), table(by: "id", of: "span"))
    groups = Dictionary(grouping: elements) { element in
      let traits = ["id", "name", "type", ReservedAttribute.triggers].map { name in
        let value = element.attribute(name)
        guard value?.wholeMatch(of: #/weft-[0-9-]+/#) != nil else { return value }
        // Another session gives out such ids in another order, so the label stands in.
        let group = element.lineage.lazy.compactMap { $0.attribute("aria-labelledby") }.first
        return "weft-" + ((name == "id" ? labels[value] : group.flatMap { texts[$0] }) ?? "")
      }
      // The boxes or buttons of a group share their name.
      let isInGroup = traits[2] == "radio" || (traits[2] == "checkbox" && traits[0] == nil)
      return traits + [element.name, isInGroup ? element.attribute("value") : nil]
    }
  }

  /// The elements that have an `id` or a `name` of their own.
  var named: [HTMLNode] { groups.filter(Self.hasOwnName).flatMap(\.value) }

  /// For each element, the one in `body` that stands where it did, if that is beyond doubt.
  func match(in body: HTMLNode, goesByPosition: Bool) -> NodeMap<HTMLNode> {
    var counterparts = NodeMap<HTMLNode>()
    for group in ElementGroups(in: body).groups where goesByPosition || Self.hasOwnName(group) {
      guard let old = groups[group.key], old.count == group.value.count else { continue }
      for (element, heir) in zip(old, group.value) { counterparts[element] = heir }
    }
    return counterparts
  }

  private static func hasOwnName(_ group: (key: [String?], value: [HTMLNode])) -> Bool {
    group.value.count == 1 && group.key.prefix(2).contains { $0 != nil }
  }
}

extension HTMLNode {
  var elementsBelow: [HTMLNode] { descendants.filter { $0.name != nil } }

  /// The elements and texts, which is what the visitor takes a page to be.
  var reading: String { "<\(name ?? text)\(children.map(\.reading).joined())>" }

  func contains(_ node: HTMLNode?) -> Bool { node?.lineage.contains { $0 === self } == true }
}
