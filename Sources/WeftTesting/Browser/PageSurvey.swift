/// Finds the elements of a page again in the page that replaces it, as `matching.ts` does.
struct PageSurvey {
  private struct Description {
    let element: HTMLNode
    let key: String?
    /// The element's tag and type, its own id and name, and the value that a box stands for.
    let traits: [String?]
    let hasOwnName: Bool
    /// Whether this is a checkbox that only the text beside it tells from the others.
    let isBareBox: Bool
    /// The digest of a keyed field's label.
    let label: String?
  }

  private enum Name: Hashable {
    case key(String, traits: [String?], label: String?)
    case tag(String?)
    case own(traits: [String?])
  }

  private let elements: [Description]

  /// All keys in document order.
  var keys: [String] { elements.compactMap(\.key) }

  init(of body: HTMLNode, keys: NodeMap<String>) {
    let all = body.descendants.filter { $0.name != nil }
    let labels = Dictionary(grouping: all.filter { $0.name == "label" }) { $0.attribute("for") }
    elements = all.map { element in
      // Another session gives out generated ids and names in another order.
      let names = ["id", "name"].map { attribute in
        element.attribute(attribute).flatMap {
          $0.wholeMatch(of: #/(weft-[0-9-]+)?/#) == nil ? $0 : nil
        }
      }
      let value = element.isTickable ? element.attribute("value") ?? "" : nil
      let hasOwnName = names != [nil, nil]
      let isBareBox = value == "" && !hasOwnName
      var label = element.attribute("id").flatMap { labels[$0]?.first }
      if element.isControl { label = label ?? element.lineage.first { $0.name == "label" } }
      if isBareBox { label = (label ?? element).lineage.first { !$0.textContent.squeezed.isEmpty } }
      return Description(
        element: element, key: keys[element],
        traits: [element.name, element.attribute("type"), value] + names, hasOwnName: hasOwnName,
        isBareBox: isBareBox, label: keys[element] == nil ? nil : label?.digest)
    }
  }

  /// Returns the successor of each element that has one beyond doubt. A keyed element goes by its
  /// key. Any other goes by its position if the page `isSame`, and otherwise by its own id or name.
  func successors(in after: PageSurvey, isSame: Bool) -> NodeMap<HTMLNode> {
    let keptLabels = Set(elements.map(\.label)).intersection(after.elements.map(\.label))
    let hasKeys = !keys.isEmpty
    func name(of item: Description) -> Name? {
      if hasKeys, let key = item.key {
        // A label that only one of the pages has was reworded, unless it says what a box means.
        let isKept = item.isBareBox || keptLabels.contains(item.label)
        return .key(key, traits: item.traits, label: !isSame && isKept ? item.label : nil)
      }
      return isSame ? .tag(item.element.name) : item.hasOwnName ? .own(traits: item.traits) : nil
    }

    var successors = NodeMap<HTMLNode>()
    let newGroups = Dictionary(grouping: after.elements, by: name)
    for case (let name?, let old) in Dictionary(grouping: elements, by: name) {
      guard let found = newGroups[name], found.count == old.count else { continue }
      if case .own = name, old.count > 1 { continue }
      for (item, successor) in zip(old, found) { successors[item.element] = successor.element }
    }
    return successors
  }
}
