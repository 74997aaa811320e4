import WeftFoundation

/// An `input` or a `textarea` whose text stands for a value.
struct BoundText<Value: FieldValue>: BuiltInView {
  static var pathStep: String { "BoundText" }

  let element: HTMLElement<EmptyView>
  let field: Field<Value>
  let bounds: FieldBounds<Value>
  @Environment(\.self) private var environment

  init(element: HTMLElement<EmptyView>, field: Field<Value>, bounds: FieldBounds<Value>) {
    self.element = element.expecting("input", "textarea", for: "bind")
    var field = field
    field.isVerbatim = element.attribute("type") == "password" || element.start.name == "textarea"
    self.field = field
    self.bounds = bounds
  }

  var body: some View {
    let format = format
    let text = field.typedText ?? field.value.fieldText(in: format)
    let ends = [bounds.least, bounds.most].map { $0?.fieldText(in: format) }
    let isSecret = isSecret
    limitedField(format).control(markedIfSecret(element)) { element in
      if element.start.name == "textarea" {
        listening(element.attributes([HTMLAttribute("value", nil)])).containing { _ in text }
      } else {
        listening(
          element.defaults(defaults(for: format))
            .attributes(isSecret ? secretAttributes(for: text) : [HTMLAttribute("value", text)]))
      }
    }
    // Bounds can move, and text can arrive before the browser has told its locale and its zone.
    .onChange(of: [format.locale.identifier, format.timeZone.identifier] + ends) {
      field.typedText.map(edit)
    }
  }

  // MARK: Secrets

  private var hasSecretAttributes: Bool {
    WeftHTML.isSecret(
      type: element.attribute("type"), autocomplete: element.attribute("autocomplete"))
      || element.attribute(ReservedAttribute.sensitive) != nil
  }

  /// Whether a secret field has had this binding, as when a switch shows the password.
  private var hasSecretBinding: Bool {
    field.page.map { !$0.secretSources.isEmpty && $0.secretSources.contains(field.origin) } ?? false
  }

  private var isSecret: Bool { hasSecretAttributes || hasSecretBinding }

  private func markedIfSecret(_ element: HTMLElement<EmptyView>) -> HTMLElement<EmptyView> {
    guard isSecret else { return element }
    return element.attributes(hasSecretAttributes ? [] : [.sensitive()]).onWrite { writer in
      if !field.origin.isEmpty { field.page?.secretSources.insert(field.origin) }
      environment.bridge?.hideFromInspection(field.value.fieldText(in: format))
      if type == .password, field.typedText == nil { writer.site.afterRender(refill) }
    }
  }

  /// What was typed is not sent back, and a password that was not typed here is not sent at all.
  private func secretAttributes(for text: String) -> [HTMLAttribute] {
    guard field.typedText == nil else { return [HTMLAttribute("value", nil)] }
    guard type == .password, !text.isEmpty else { return [HTMLAttribute("value", text)] }
    // A setter has changed what was just typed. The field must not be emptied meanwhile.
    if field.link.element?.hadLatestEvent == true { return [HTMLAttribute("value", nil)] }
    return [HTMLAttribute("value", ""), HTMLAttribute("placeholder", "••••••••")]
  }

  /// Has the browser show a password that was typed on this page: from the field that it was typed in, or
  /// as a setter has shortened it.
  private func refill() {
    let text = field.value.fieldText(in: format)
    guard !text.isEmpty, let edit = field.page?.secretEdits[field.origin] else { return }
    let node = { [link = field.link] in link.element?.id }
    if edit.text == text {
      environment.bridge?.send("refill", ["\(edit.node)"], in: PageFields.module, to: node)
    } else {
      var typed = edit.text.lowercased()[...]
      let isPartOfTyped = text.lowercased().allSatisfy { sign in
        typed = typed.drop { $0 != sign }
        return typed.popFirst() != nil
      }
      guard isPartOfTyped else { return }
      environment.bridge?.send("correct", [text], in: PageFields.module, isLogged: false, to: node)
    }
    field.assumeTyped(text)
  }

  // MARK: Values

  private func limitedField(_ format: FieldFormat) -> Field<Value> {
    var field = field
    field.limit = { [bounds] value in
      do throws(FieldProblem) { _ = try bounds.checked(value, format: format) } catch {
        return error
      }
      return nil
    }
    return field
  }

  private static func holds<Kind>(_ kind: Kind.Type) -> Bool {
    Value.self == kind || Value.self == Kind?.self
  }

  private var type: HTMLAttribute.ControlType {
    element.attribute("type").flatMap(HTMLAttribute.ControlType.init)
      ?? (Self.holds(Date.self) ? .date : .text)
  }

  /// Reads only what it needs of the environment, since a read makes the browser report it.
  private var format: FieldFormat {
    var format = FieldFormat(type: type)
    guard !Self.holds(String.self), !format.isNativeNumber else { return format }
    format.locale = environment.locale
    if Self.holds(Date.self) { format.timeZone = environment.timeZone }
    return format
  }

  private func defaults(for format: FieldFormat) -> [HTMLAttribute] {
    var attributes: [HTMLAttribute] = [.type(format.type)]
    let least = bounds.least?.fieldText(in: format)
    let most = bounds.most?.fieldText(in: format)
    if format.type != .text {
      attributes += [HTMLAttribute("min", least), HTMLAttribute("max", most)]
    } else if least?.first?.isDigit == true, !Self.holds(Date.self) {
      // The keypads of phones have no minus sign.
      attributes.append(HTMLAttribute("inputmode", Self.holds(Int.self) ? "numeric" : "decimal"))
    }
    if format.isNativeNumber, Self.holds(Double.self) || Self.holds(Decimal.self) {
      attributes.append(.step("any"))
    }
    return attributes
  }

  private func listening(_ element: HTMLElement<EmptyView>) -> HTMLElement<EmptyView> {
    let bound = element.listeningFirst {
      $0.on(.input.paced(field.pace)) { edit($0.value) }.on(.blur) { field.touch() }
    }
    guard [.number, .date, .time, .datetimeLocal, .month].contains(type) else { return bound }
    // These fields give no value at all for text that the browser cannot read.
    return bound.attributes([.behavior("form")]).on(.custom("badinput", detail: Bool.self)) {
      field.setUnreadable($0 ? (type == .number ? .notANumber : .notADate) : nil)
    }
  }

  private func edit(_ text: String) {
    var format = format
    if Self.holds(Date.self) {
      format.baseDate = field.lastValue as? Date
      format.today = environment.clock.date
    }
    field.edit(
      text,
      giving: Result { () throws(FieldProblem) in
        let value = try bounds.value(of: text, format: format)
        if format.type == .range, bounds.least == nil { try checkSlider(at: text) }
        return value
      })
    if isSecret, let node = field.link.element?.id {
      field.page?.secretEdits[field.origin] = (node, text)
    }
  }

  /// An author relies on a slider's `min` and `max`, which only the browser would enforce.
  private func checkSlider(at text: String) throws(FieldProblem) {
    let least = element.attribute("min") ?? "0"
    let most = element.attribute("max") ?? "100"
    guard let position = Double(text) else { throw .notANumber }
    if position < Double(least) ?? 0 { throw .below(least: least) }
    if position > Double(most) ?? 100 { throw .above(most: most) }
  }
}
