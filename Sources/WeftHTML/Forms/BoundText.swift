import WeftFoundation

/// An `input` or a `textarea` whose text stands for a value.
struct BoundText<Value: FieldValue>: BuiltInView, FieldView {
  static var pathStep: String { "BoundText" }

  private let start: StartTag
  private let props: FieldProps<Value>
  private let bounds: FieldBounds<Value>?
  private let style: NumberStyle<Value>?

  init(
    element: HTMLElement<EmptyView>, binding: Binding<Value>, bounds: FieldBounds<Value>? = nil,
    style: NumberStyle<Value>? = nil
  ) {
    start = element.expecting("input", "textarea", for: "bind").start
    props = FieldProps(binding)
    self.bounds = bounds
    self.style = style
  }

  @_specialize(where Value == String)
  @_specialize(where Value == Int)
  func write(to writer: inout TreeWriter) {
    let field = props.field(in: &writer)
    let entry = writer.resource(TextEntry<Value>.self)
    entry.style = style
    entry.write(start, of: field, bounds: bounds, to: &writer)
  }
}

/// Turns a field's value into text and back.
private final class TextEntry<Value: FieldValue>: ViewResource {
  var style: NumberStyle<Value>?
  private var start = StartTag(name: "", attributes: [])
  private var bounds: FieldBounds<Value>?
  private var type = HTMLAttribute.ControlType.text
  private var isSecret = false
  /// The handlers, and the pace and the type that they were made for.
  private var handlers: (pace: Pace?, type: HTMLAttribute.ControlType, listeners: [Listener])?
  /// What decides how text is read, apart from the text.
  private var reading: [String?] = []
  /// How many secret bindings the page had when this field's was last found not to be among them.
  private var otherSecretCount = 0

  func release() {
    handlers = nil
  }

  func write(
    _ start: StartTag, of field: Field<Value>, bounds: FieldBounds<Value>?,
    to writer: inout TreeWriter
  ) {
    self.start = start
    self.bounds = bounds
    let declaredType = start.attribute("type")
    let isEditor = start.name == "textarea"
    type =
      declaredType.flatMap(HTMLAttribute.ControlType.init)
      ?? (Self.holds(Date.self) ? .date : .text)
    field.isVerbatim = isEditor || declaredType == "password"
    let format = format(in: field.environment)
    field.limit = bounds.map { bounds in { bounds.problem(with: $0, format: format) } }
    let hasSecretAttributes =
      WeftHTML.isSecret(type: declaredType, autocomplete: start.attribute("autocomplete"))
      || start.attribute(ReservedAttribute.sensitive) != nil
    isSecret = hasSecretAttributes || hasSecretBinding(field)

    let text =
      field.typedText ?? style?.text(field.value, format) ?? field.value.fieldText(in: format)
    let message = field.message
    var tag = start
    tag.attributes = isEditor ? [] : defaults(for: format)
    tag.attributes += start.attributes
    if isSecret, !hasSecretAttributes { tag.attributes.append(.sensitive()) }
    tag.attributes += field.marks(for: message, describedBy: start.attribute("aria-describedby"))
    if isSecret, !isEditor {
      tag.attributes += secretAttributes(for: text, of: field)
    } else {
      tag.attributes.append(HTMLAttribute("value", isEditor ? nil : text))
    }
    if canBeUnreadable { tag.attributes.append(.behavior("form")) }
    let own = listeners(for: field)
    // An author's handler finds the bound value already changed.
    tag.listeners = start.listeners.isEmpty ? own : own + start.listeners
    field.write(tag, message: message, to: &writer) { writer in
      if isSecret { noteSecret(of: field, format: format, at: writer.site) }
      if isEditor { writer.text(text) }
    }
    if bounds != nil || !Self.holds(String.self) {
      rereadIfNeeded(field, format: format, at: writer.site)
    }
  }

  /// Bounds can move, and text can arrive before the browser has told its locale and its zone.
  private func rereadIfNeeded(_ field: Field<Value>, format: FieldFormat, at site: ViewSite) {
    let now: [String?] = [
      format.locale.identifier, format.timeZone.identifier, bounds?.least?.fieldText(in: format),
      bounds?.most?.fieldText(in: format),
    ]
    let before = exchange(&reading, with: now)
    guard !before.isEmpty, before != now else { return }
    site.afterRender { [self] in field.typedText.map { edit(field, to: $0) } }
  }

  // MARK: Secrets

  /// Returns whether a secret field has had this binding, as when a switch shows the password.
  private func hasSecretBinding(_ field: Field<Value>) -> Bool {
    guard let sources = field.page?.secretSources, !sources.isEmpty,
      field.isRebound || sources.count != otherSecretCount
    else { return false }
    let isAmongThem = sources.contains(field.origin)
    otherSecretCount = isAmongThem ? 0 : sources.count
    return isAmongThem
  }

  private func noteSecret(of field: Field<Value>, format: FieldFormat, at site: ViewSite) {
    let origin = field.origin
    if !origin.isEmpty { field.page?.secretSources.insert(origin) }
    let text = field.value.fieldText(in: format)
    guard !text.isEmpty else { return }
    field.environment.bridge?.hideFromInspection(text)
    if type == .password, field.typedText == nil { site.afterRender { self.refill(field) } }
  }

  /// What was typed is not sent back, and a password that was not typed here is not sent at all.
  private func secretAttributes(for text: String, of field: Field<Value>) -> [HTMLAttribute] {
    guard field.typedText == nil else { return [HTMLAttribute("value", nil)] }
    guard type == .password, !text.isEmpty else { return [HTMLAttribute("value", text)] }
    // A setter has changed what was just typed. The field must not be emptied meanwhile.
    if field.link.element?.hadLatestEvent == true { return [HTMLAttribute("value", nil)] }
    return [HTMLAttribute("value", ""), HTMLAttribute("placeholder", "••••••••")]
  }

  /// Has the browser show a password that was typed on this page: from the field that it was typed in, or
  /// as a setter has shortened it.
  private func refill(_ field: Field<Value>) {
    let text = field.value.fieldText(in: format(in: field.environment))
    guard !text.isEmpty, let edit = field.page?.secretEdits[field.origin] else { return }
    let bridge = field.environment.bridge
    let node = { [link = field.link] in link.element?.id }
    if edit.text == text {
      bridge?.send("refill", ["\(edit.node)"], in: PageFields.module, to: node)
    } else {
      var typed = edit.text.lowercased()[...]
      let isPartOfTyped = text.lowercased().allSatisfy { sign in
        typed = typed.drop { $0 != sign }
        return typed.popFirst() != nil
      }
      guard isPartOfTyped else { return }
      bridge?.send("correct", [text], in: PageFields.module, isLogged: false, to: node)
    }
    field.assumeTyped(text)
  }

  // MARK: Values

  private static func holds<Kind>(_ kind: Kind.Type) -> Bool {
    Value.self == kind || Value.self == Kind?.self
  }

  /// These fields give no value at all for text that the browser cannot read.
  private var canBeUnreadable: Bool {
    type == .number || type == .date || type == .time || type == .datetimeLocal || type == .month
  }

  /// Reads only what it needs of the environment, since a read makes the browser report it.
  private func format(in environment: EnvironmentValues) -> FieldFormat {
    var format = FieldFormat(type: type)
    guard !Self.holds(String.self), !format.isNativeNumber else { return format }
    format.locale = environment.locale
    if Self.holds(Date.self) { format.timeZone = environment.timeZone }
    return format
  }

  private func defaults(for format: FieldFormat) -> [HTMLAttribute] {
    var attributes: [HTMLAttribute] = []
    attributes.reserveCapacity(start.attributes.count + 7)
    attributes.append(.type(format.type))
    let least = bounds?.least?.fieldText(in: format)
    if format.type != .text {
      attributes += [
        HTMLAttribute("min", least), HTMLAttribute("max", bounds?.most?.fieldText(in: format)),
      ]
    } else if least?.first?.isDigit == true, !Self.holds(Date.self) {
      // The keypads of phones have no minus sign.
      attributes.append(HTMLAttribute("inputmode", Self.holds(Int.self) ? "numeric" : "decimal"))
    }
    if format.isNativeNumber, Self.holds(Double.self) || Self.holds(Decimal.self) {
      attributes.append(.step("any"))
    }
    return attributes
  }

  private func listeners(for field: Field<Value>) -> [Listener] {
    if let handlers, handlers.pace == field.pace, handlers.type == type {
      return handlers.listeners
    }
    var element = input()
      .on(.input.paced(field.pace)) { [self] in edit(field, to: $0.value) }
      .on(.blur) { [self] in
        field.touch()
        showInFormat(field)
      }
    if canBeUnreadable {
      element = element.listening(for: Trigger(name: "badinput")) { [type] values in
        field.setUnreadable(values == ["true"] ? (type == .number ? .notANumber : .notADate) : nil)
        return nil
      }
    }
    // The server says what the field holds.
    element.start.listeners[0].trigger.controlsField = true
    handlers = (field.pace, type, element.start.listeners)
    return element.start.listeners
  }

  private func edit(_ field: Field<Value>, to text: String) {
    var format = format(in: field.environment)
    if Self.holds(Date.self) {
      format.baseDate = field.lastValue as? Date
      format.today = field.environment.clock.date
    }
    field.edit(
      text,
      giving: Result { () throws(FieldProblem) in
        let value = try (bounds ?? FieldBounds()).value(
          of: style?.plainText(text, format) ?? text, format: format)
        if format.type == .range, bounds?.least == nil { try checkSlider(at: text) }
        return value
      })
    if isSecret, let node = field.link.element?.id {
      field.page?.secretEdits[field.origin] = (node, text)
    }
  }

  /// Gives what was typed the field's format, unless that would hide some of its digits.
  private func showInFormat(_ field: Field<Value>) {
    guard let style else { return }
    let format = format(in: field.environment)
    let readBack = try? Value(
      fieldText: style.plainText(style.text(field.value, format), format), format: format)
    if readBack == field.value { field.forgetTypedText() }
  }

  /// An author relies on a slider's `min` and `max`, which only the browser would enforce.
  private func checkSlider(at text: String) throws(FieldProblem) {
    let least = start.attribute("min") ?? "0"
    let most = start.attribute("max") ?? "100"
    guard let position = Double(text) else { throw .notANumber }
    if position < Double(least) ?? 0 { throw .below(least: least) }
    if position > Double(most) ?? 100 { throw .above(most: most) }
  }
}
