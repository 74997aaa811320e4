/// A `select`, or a group of radio buttons or checkboxes, whose chosen tags stand for a value.
struct BoundChoice<Value: Equatable, Tag: Hashable, Content: View>: BuiltInView, FieldView {
  static var pathStep: String { "BoundChoice" }

  let element: HTMLElement<Content>
  let props: FieldProps<Value>
  let allowsSeveral: Bool
  let contains: (Value, Tag) -> Bool
  /// Notes in the value that a tag was chosen, or with false that it no longer is.
  let change: (inout Value, Tag, Bool) -> Void

  func write(to writer: inout TreeWriter) {
    let field = props.field(in: &writer)
    let state = writer.resource(ChoiceState.self)
    let message = field.message
    let isSelect = element.start.name == "select"
    var control = HTMLElement(element.start.name, [], content: EmptyView())
    control.start = element.start
    var inputAttributes: [HTMLAttribute] = []
    if isSelect {
      let marks = field.marks(for: message, describedBy: element.attribute("aria-describedby"))
      control = control.attributes(marks + [.multiple(allowsSeveral), HTMLAttribute("value", nil)])
        .listeningFirst { [allowsSeveral, change] in
          $0.on(.input.paced(field.pace)) {
            Self.select($0.values, of: state.options, in: field, allowsSeveral, change)
          }
          .on(.blur) { field.touch() }
        }
    } else {
      state.name = state.name ?? field.environment.documentHead?.makeID() ?? "weft-0"
      inputAttributes =
        [.type(allowsSeveral ? .checkbox : .radio), HTMLAttribute("name", state.name)]
        + field.marks(for: message)
    }
    let group = group(of: field, options: state.options, inputAttributes: inputAttributes)
    writer.withEnvironment(
      { $0.choiceGroup = group },
      content: { writer in
        field.write(control.start, message: message, to: &writer) { writer in
          writer.writeAuthored(element.content)
          BlankOption?.write(
            isSelect && !allowsSeveral
              ? BlankOption(options: group.options, isChosen: group.isChosen) : nil, to: &writer)
        }
      })
    let site = writer.site
    site.afterRender { state.checkTags(in: field.link, at: site) }
  }

  private func group(
    of field: Field<Value>, options: Registry<ChoiceOption>, inputAttributes: [HTMLAttribute]
  ) -> ChoiceGroup {
    ChoiceGroup(
      options: options, inputAttributes: inputAttributes, pace: field.pace, accepts: { $0 is Tag },
      isChosen: { [contains, value = field.value] tag in
        (tag as? Tag).map { contains(value, $0) } ?? false
      },
      tick: { [allowsSeveral, change] tag, isOn in
        guard let tag = tag as? Tag, isOn || allowsSeveral else { return }
        var value = field.value
        change(&value, tag, isOn)
        field.pick(value)
      })
  }

  /// Only the options that are on the page now, and enabled, can be chosen or given up.
  private static func select(
    _ keys: [String], of options: Registry<ChoiceOption>, in field: Field<Value>,
    _ allowsSeveral: Bool,
    _ change: (inout Value, Tag, Bool) -> Void
  ) {
    let keys = Set(keys)
    var value = field.value
    for option in options.members where option.isEnabled {
      let isOn = keys.contains(option.key)
      if let tag = option.tag as? Tag, isOn || allowsSeveral { change(&value, tag, isOn) }
    }
    field.pick(value)
  }
}

/// What a choice keeps between renders.
private final class ChoiceState: ViewResource {
  let options = Registry<ChoiceOption>()
  /// The name that ties radio buttons together.
  var name: String?
  private var lastID = 0

  func release() {}

  /// Reports what looks like an option and has no tag, so that choosing it would do nothing.
  func checkTags(in link: BindingLink, at site: ViewSite) {
    // Options can only have come if the page has new nodes.
    guard exchange(&lastID, with: site.tree.lastID) != lastID, let group = link.node else { return }
    let keys = Set(options.members.map(\.key))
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
    if !options.contains(where: { isChosen($0.tag) }) {
      option(.value(""), .selected(), .disabled(), .hidden())
    }
  }
}
