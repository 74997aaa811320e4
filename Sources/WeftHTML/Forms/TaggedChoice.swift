/// What the options of one ``BoundChoice`` know of it.
struct ChoiceGroup {
  let options: Registry<ChoiceOption>
  let inputAttributes: [HTMLAttribute]
  let pace: Pace?
  let accepts: (Any) -> Bool
  let isChosen: (Any) -> Bool
  let tick: (Any, Bool) -> Void
}

struct ChoiceOption {
  let tag: Any
  /// The option's `value`. It is not its position, which may change while an edit is on its way.
  let key: String
  let isEnabled: Bool
}

/// An `option`, a radio button or a checkbox that stands for a value of the group around it.
struct TaggedChoice<Tag: Hashable & SendableMetatype, Content: View>: BuiltInView {
  static var pathStep: String { "TaggedChoice" }

  let element: HTMLElement<Content>
  let tag: Tag
  @Environment(\.choiceGroup) var group

  var body: some View {
    let key = element.attribute("value") ?? Self.key(of: tag)
    let isChosen = group?.isChosen(tag) ?? false
    let keyed = element.attributes([.value(key)])
    let control =
      element.start.name == "option"
      ? keyed.attributes([.selected(isChosen)])
      : keyed.defaults(group?.inputAttributes ?? []).attributes([.checked(isChosen)])
        .listeningFirst { $0.on(.input.paced(group?.pace)) { group?.tick(tag, $0.isChecked) } }

    EffectView(control.containing { $0.authored() }) { writer in
      let option = ChoiceOption(tag: tag, key: key, isEnabled: element.attribute("disabled") == nil)
      writer.register(option, in: group?.options)
      if group?.accepts(tag) != true {
        writer.fail(StrayTagError(type: type(of: AnyHashable(tag).base)))
      }
    }
  }

  /// Returns the text that a plain form would post for a tag.
  private static func key(of tag: Any) -> String {
    if let optional = tag as? any OptionalValue { return optional.wrapped.map(key) ?? "" }
    if let raw = tag as? any RawRepresentable { return keyText(raw.rawValue) }
    if let row = tag as? any Identifiable { return keyText(row.id) }
    return keyText(tag)
  }
}

private struct StrayTagError: Error, CustomStringConvertible {
  let type: Any.Type

  var description: String {
    "A tag of type \(type) is not inside an element whose bind(selection:) takes that type. "
      + "Give the tag the type of the selection."
  }
}

extension EnvironmentValues {
  var choiceGroup: ChoiceGroup? {
    get { self[ofType: ChoiceGroup.self] }
    set { self[ofType: ChoiceGroup.self] = newValue }
  }
}
