/// What the options of one ``BoundChoice`` know of it.
final class ChoiceGroup {
  let options: Registry<ChoiceOption>
  let inputAttributes: [HTMLAttribute]
  let pace: Pace?
  let accepts: (Any) -> Bool
  let isChosen: (Any) -> Bool
  let tick: (Any, Bool) -> Void

  init(
    options: Registry<ChoiceOption>, inputAttributes: [HTMLAttribute], pace: Pace?,
    accepts: @escaping (Any) -> Bool,
    isChosen: @escaping (Any) -> Bool, tick: @escaping (Any, Bool) -> Void
  ) {
    self.options = options
    self.inputAttributes = inputAttributes
    self.pace = pace
    self.accepts = accepts
    self.isChosen = isChosen
    self.tick = tick
  }
}

struct ChoiceOption {
  let tag: Any
  /// The option's `value`. It is not its position, which may change while an edit is on its way.
  let key: String
  let isEnabled: Bool
}

/// An `option`, a radio button or a checkbox that stands for a value of the group around it.
struct TaggedChoice<Tag: Hashable & SendableMetatype, Content: View>: BuiltInView, FieldView {
  static var pathStep: String { "TaggedChoice" }

  let element: HTMLElement<Content>
  let tag: Tag

  func write(to writer: inout TreeWriter) {
    let group = writer.environment.choiceGroup
    let known = writer.resource(KnownTag<Tag>.self)
    if known.tag != tag {
      known.tag = tag
      known.key = Self.key(of: tag)
    }
    let key = element.attribute("value") ?? known.key
    let isChosen = group?.isChosen(tag) ?? false
    var control = HTMLElement(element.start.name, [], content: EmptyView())
    control.start = element.start
    if control.start.name == "option" {
      control = control.attributes([.value(key), .selected(isChosen)])
    } else {
      control = control.defaults(group?.inputAttributes ?? []).attributes([
        .value(key), .checked(isChosen),
      ])
      .listeningFirst { [tag] in $0.on(.input.paced(group?.pace)) { group?.tick(tag, $0.isChecked) }
      }
    }
    writer.register(
      ChoiceOption(tag: tag, key: key, isEnabled: element.attribute("disabled") == nil),
      in: group?.options)
    if group?.accepts(tag) != true {
      writer.fail(StrayTagError(type: type(of: AnyHashable(tag).base)))
    }
    control.start.write(to: &writer)
    writer.writeAuthored(element.content)
    writer.close()
  }

  /// Returns the text that a plain form would post for a tag.
  private static func key(of tag: Any) -> String {
    if let optional = tag as? any OptionalValue { return optional.wrapped.map(key) ?? "" }
    if let raw = tag as? any RawRepresentable { return keyText(raw.rawValue) }
    if let row = tag as? any Identifiable { return keyText(row.id) }
    return keyText(tag)
  }
}

/// Spelling a tag out takes reflection, so it is done once.
private final class KnownTag<Tag>: ViewResource {
  var tag: Tag?
  var key = ""

  func release() {}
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
