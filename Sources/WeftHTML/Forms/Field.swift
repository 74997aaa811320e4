/// What every bound control has beside its value: text that is no value yet, and what is wrong.
struct Field<Value: Equatable>: DynamicProperty, BuiltInState {
  /// Keeps `10.` or `1,000` in the field, where the value alone would give `10` or `1000`.
  fileprivate struct Typed {
    let value: Value
    let text: String
    var problem: FieldProblem?
  }

  /// Each of these holds only while the bound value is the one that it was made for.
  fileprivate struct Status {
    var typed: Typed?
    /// The problem that an async rule or the submit handler has found.
    var verdict: (value: Value, problem: FieldProblem)?
    /// What a date was before it was cleared, as it is whenever one of its parts is retyped.
    var lastValue: Value?
    var submitted: Value?
    var unreadable: FieldProblem?
    var editCount = 0
    var isTouched = false
    /// It is true from a submit until the next edit. The handler may empty the field for another
    /// entry.
    var isAsSubmitted = false
  }

  static var savedCells: [String: PartialKeyPath<Self>] { ["status": \._status] }

  private let binding: Binding<Value>
  /// Finds fault with a value that did not come from the field, or whose bounds have moved since.
  var limit: (Value) -> FieldProblem? = { _ in nil }
  @State private var status = Status()
  @State private var place = ElementPlace()
  @UniqueID private var messageID
  @Environment(\.formFields) private var formFields
  @Environment(\.messageSlot) private var slot
  @Environment(\.fieldMessages) private var messages

  init(_ binding: Binding<Value>) {
    self.binding = binding
  }

  var value: Value { binding.wrappedValue }
  var lastValue: Value { isBlank(value) ? status.lastValue ?? value : value }
  var pace: Pace? { binding.fieldOptions.pace }
  var typedText: String? { typed?.text }

  private var typed: Typed? {
    status.typed?.value == value ? status.typed : nil
  }

  private var rules: [FieldRule<Value>] { binding.fieldOptions.rules }

  /// What is known to be wrong without waiting.
  private var immediateProblem: FieldProblem? {
    if let problem = status.unreadable ?? typed?.problem ?? limit(value) { return problem }
    for rule in rules { if let problem = rule.check(value) { return problem } }
    return nil
  }

  private var problem: FieldProblem? {
    immediateProblem ?? (status.verdict?.value == value ? status.verdict?.problem : nil)
  }

  private var message: String? { status.isTouched ? problem.map(messages.text) : nil }

  // MARK: Edits

  func edit(_ text: String, giving result: Result<Value, FieldProblem>) {
    status.lastValue = lastValue
    noteEdit()
    if !text.isEmpty { status.unreadable = nil }
    switch result {
    case .success(let parsed):
      binding.wrappedValue = parsed
      status.typed = Typed(value: parsed, text: text)
    case .failure(let problem):
      status.typed = Typed(value: value, text: text, problem: problem)
    }
  }

  /// A choice is whole at once, so its message need not wait until the visitor leaves.
  func pick(_ picked: Value) {
    binding.wrappedValue = picked
    noteEdit()
    touch()
  }

  private func noteEdit() {
    status.editCount = status.editCount + 1
    status.isAsSubmitted = false
  }

  /// Lets the message show, unless the field is just as the last submit left it.
  func touch() {
    if !status.isTouched, !status.isAsSubmitted { status.isTouched = true }
  }

  func setUnreadable(_ problem: FieldProblem?) {
    status.unreadable = problem
    if problem != nil { status.isAsSubmitted = false }
  }

  // MARK: Rendering

  /// Returns the attributes that tell assistive technology about the rules and the message.
  func marks(describedBy hint: String? = nil) -> [HTMLAttribute] {
    let isInvalid = message != nil
    let ids = [isInvalid ? slot?.id ?? messageID : nil, hint].compactMap { $0 }
    return [
      HTMLAttribute("aria-invalid", isInvalid ? "true" : nil),
      HTMLAttribute("aria-describedby", ids.isEmpty ? nil : ids.joined(separator: " ")),
    ] + (rules.contains(where: \.isRequired) ? [HTMLAttribute("aria-required", "true")] : [])
  }

  /// Returns the control that `content` makes of `element`, followed by its message.
  @ViewBuilder
  func control<Content>(
    _ element: HTMLElement<Content>, marksElement: Bool = true,
    @ViewBuilder content: (HTMLElement<Content>) -> some View
  ) -> some View {
    let marks = marksElement ? marks(describedBy: element.attribute("aria-describedby")) : []
    EffectView(content(place.following(element.attributes(marks)))) {
      $0.register(entry, in: formFields?.registry)
    }
    .onChange(of: value) { _, value in
      if let typed = status.typed, typed.value != value {
        status.typed = nil
        status.unreadable = nil
      }
    }
    if let message {
      if let slot { slot.showing(message) } else { FieldMessage(id: messageID, text: message) }
    }
    if status.editCount > 0, immediateProblem == nil, rules.contains(where: \.isAsync) {
      // A failure here is not the visitor's concern yet. Submitting asks again, and throws it.
      EmptyView().task(id: value) { try? await runAsyncRules() }
    }
  }

  // MARK: The form's view of the field

  /// Whether the element is on the page, and neither it nor a `fieldset` around it is disabled.
  private var isEnabled: Bool {
    guard let element = place.element?.node else { return false }
    // What is bound may also be any element around a group of boxes.
    return element.isField ? !element.isDisabled : !element.lineage.contains { $0.has("disabled") }
  }

  private var entry: FormField {
    FormField(
      source: binding.source, isEnabled: { isEnabled },
      editCount: { status.editCount }, isInvalid: { problem != nil },
      prepare: {
        status.verdict = nil
        status.submitted = value
        status.isTouched = true
        status.isAsSubmitted = true
      },
      verify: runAsyncRules,
      raise: { status.verdict = (status.submitted ?? value, .custom($0)) },
      accept: {
        status.isTouched = false
        status.editCount = 0
      },
      reset: { status = Status() })
  }

  private func runAsyncRules() async throws {
    let checked = value
    for rule in rules {
      guard let problem = try await rule.asyncCheck?(checked) else { continue }
      if checked == value { status.verdict = (checked, problem) }
      return
    }
  }
}

extension Field.Typed: Codable where Value: Codable {}

extension Field.Status: Codable where Value: Codable {
  /// A verdict is left out: async rules run again, and so does the handler at the next submit.
  private enum CodingKeys: CodingKey { case typed, editCount, isTouched }
}
