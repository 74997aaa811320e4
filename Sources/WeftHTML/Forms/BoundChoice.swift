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
