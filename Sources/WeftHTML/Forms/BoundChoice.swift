/// A `select`, or a group of radio buttons or checkboxes, whose chosen tags stand for a value.
struct BoundChoice<Value: Equatable, Tag: Hashable, Content: View>: BuiltInView {
  static var pathStep: String { "BoundChoice" }

  let element: HTMLElement<Content>
  let field: Field<Value>
  let allowsSeveral: Bool
  let contains: (Value, Tag) -> Bool
  /// Notes in the value that a tag was chosen, or with false that it no longer is.
  let change: (inout Value, Tag, Bool) -> Void
  @State var options = Registry<ChoiceOption>()
  @UniqueID var groupName

  var body: some View {
    field.control(element, marksElement: isSelect) { element in
      if isSelect {
        element.attributes([.multiple(allowsSeveral), HTMLAttribute("value", nil)])
          .listeningFirst {
            $0.on(.input.paced(field.pace)) { select($0.values) }.on(.blur) { field.touch() }
          }
          .containing { content in
            content.authored()
            if !allowsSeveral { BlankOption(options: options, isChosen: isChosen) }
          }
      } else {
        element.containing { $0.authored() }
      }
    }
    .environment(\.choiceGroup, group)
    EffectView(EmptyView()) { writer in
      let check = writer.resource(TagCheck.self)
      let site = writer.site
      site.afterRender { check.run(on: field.link.node, options: options.members, at: site) }
    }
  }

  private var isSelect: Bool { element.start.name == "select" }

  private var group: ChoiceGroup {
    ChoiceGroup(
      options: options,
      inputAttributes: isSelect
        ? [] : [.type(allowsSeveral ? .checkbox : .radio), .name(groupName)] + field.marks(),
      pace: field.pace, accepts: { $0 is Tag }, isChosen: isChosen,
      tick: { tag, isOn in
        guard let tag = tag as? Tag, isOn || allowsSeveral else { return }
        var value = field.value
        change(&value, tag, isOn)
        field.pick(value)
      })
  }

  private func isChosen(_ tag: Any) -> Bool {
    (tag as? Tag).map { contains(field.value, $0) } ?? false
  }

  /// Only the options that are on the page now, and enabled, can be chosen or given up.
  private func select(_ keys: [String]) {
    let keys = Set(keys)
    var value = field.value
    for option in options.members where option.isEnabled {
      let isOn = keys.contains(option.key)
      if let tag = option.tag as? Tag, isOn || allowsSeveral { change(&value, tag, isOn) }
    }
    field.pick(value)
  }
}

/// Reports what looks like an option and has no tag, so that choosing it would do nothing.
private final class TagCheck: ViewResource {
  private var lastID = 0

  func release() {}

  func run(on group: PlacedNode?, options: [ChoiceOption], at site: ViewSite) {
    // Options can only have come if the page has new nodes.
    guard exchange(&lastID, with: site.tree.lastID) != lastID, let group else { return }
    let keys = Set(options.map(\.key))
    let isPicker = group.has("role") && group.attribute("class")?.contains("weft-") == true
    let stray = group.descendants.first { node in
      if node.name == nil {
        return isPicker && node.parent?.textContent.trimmed.isEmpty == false
          && !node.lineage.prefix { $0.id != group.id }.contains {
            ["label", "legend", "header"].contains($0.name)
          }
      }
      let isChoice = node.name == "option" || node.inputType == "radio" && node.triggers.isEmpty
      return isChoice && !node.isDisabled && node.attribute("value").map(keys.contains) != true
    }
    guard let stray else { return }
    let text = (stray.name == nil ? stray.parent : stray)?.textContent.squeezed.prefix(40) ?? ""
    site.diagnose("has an option with no tag, which cannot be chosen: “\(text)”. Give it a `tag`.")
  }
}

/// Shows when no option has the bound value, where a browser would pretend that the first does.
/// It comes last, so the options have registered by the time it renders.
private struct BlankOption: View {
  let options: Registry<ChoiceOption>
  let isChosen: (Any) -> Bool

  var body: some View {
    if !options.members.contains(where: { isChosen($0.tag) }) {
      option(.value(""), .selected(), .disabled(), .hidden())
    }
  }
}
