/// What every bound control has beside its value: text that is no value yet, and what is wrong.
struct Field<Value>: DynamicProperty, BuiltInState, FormField {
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
  /// Whether the value must be checked and kept just as it was typed, as a password must.
  var isVerbatim = false
  @State private(set) var link = BindingLink()
  @UniqueID private var messageID
  @Environment(\.bridge) private var bridge
  @Environment(\.isEnabled) private var isEnabled
  @Environment(\.messageSlot) private var slot
  @Environment(\.fieldMessages) private var messages
  private let isSame: (Value, Value) -> Bool

  init(_ binding: Binding<Value>) where Value: Equatable {
    self.binding = binding
    isSame = (==)
  }

  /// The value of an author's own control need not be `Equatable`.
  @_disfavoredOverload
  init(_ binding: Binding<Value>) {
    self.binding = binding
    isSame = { keyText($0) == keyText($1) }
  }

  var value: Value { binding.wrappedValue }
  var lastValue: Value { isBlank(value) ? status.lastValue ?? value : value }
  var pace: Pace? { binding.fieldOptions.pace }
  var typedText: String? { typed?.text }
  var page: PageFields? { bridge?.service(PageFields.self) }

  private var typed: Typed? {
    status.typed.flatMap { isSame($0.value, value) ? $0 : nil }
  }

  /// Whether the field shows text that its value does not stand for.
  private var isUnread: Bool { status.unreadable != nil || typed?.problem != nil }

  private var rules: [FieldRule<Value>] { binding.fieldOptions.rules }

  /// Returns a value as its rules want it checked and submitted.
  private func cleaned(_ value: Value) -> Value {
    isVerbatim ? value : rules.reduce(value) { $1.clean?($0) ?? $0 }
  }

  /// What is known to be wrong without waiting.
  private var immediateProblem: FieldProblem? {
    if let problem = status.unreadable ?? typed?.problem ?? limit(value) { return problem }
    let value = cleaned(value)
    for rule in rules { if let problem = rule.check(value) { return problem } }
    return nil
  }

  private var problem: FieldProblem? {
    immediateProblem ?? status.verdict.flatMap { isSame($0.value, value) ? $0.problem : nil }
  }

  var message: String? { status.isTouched ? problemText : nil }

  // MARK: Edits

  func edit(_ text: String, giving result: Result<Value, FieldProblem>) {
    status.lastValue = lastValue
    noteEdit()
    if !text.isEmpty { status.unreadable = nil }
    switch result {
    case .success(let parsed):
      let value = cleaned(parsed)
      page?.noteTyping(in: link)
      set(value)
      status.typed = Typed(value: value, text: text)
    case .failure(let problem):
      status.typed = Typed(value: value, text: text, problem: problem)
    }
  }

  /// A choice is whole at once, so its message need not wait until the visitor leaves.
  func pick(_ picked: Value) {
    set(picked)
    noteEdit()
    touch()
  }

  /// Has the field count as showing `text`, which the browser already has.
  func assumeTyped(_ text: String) {
    status.typed = Typed(value: value, text: text)
  }

  private func set(_ value: Value) {
    link.lastEdit = value
    binding.wrappedValue = value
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
    // Text that is no value is a change too, though the form's model does not show it.
    let isUnsaved = isUnread && link.node?.form?.attribute("data-weft-form")?.isEmpty == false
    let ids = [isInvalid ? slot?.id ?? messageID : nil, hint].compactMap { $0 }
    return [
      HTMLAttribute("aria-invalid", isInvalid ? "true" : nil),
      HTMLAttribute("aria-describedby", ids.isEmpty ? nil : ids.joined(separator: " ")),
    ] + (rules.contains(where: \.isRequired) ? [HTMLAttribute("aria-required", "true")] : [])
      + (isUnsaved ? [.unsaved(true)] : [])
  }

  /// Returns the control that `content` makes of `element`, followed by its message.
  @ViewBuilder
  func control<Content>(
    _ element: HTMLElement<Content>, marksElement: Bool = true,
    @ViewBuilder content: (HTMLElement<Content>) -> some View
  ) -> some View where Value: Equatable {
    let marks = marksElement ? marks(describedBy: element.attribute("aria-describedby")) : []
    EffectView(content(link.following(element.attributes(marks))), update: join)
      .onChange(of: value) { _, value in
        if let typed = status.typed, typed.value != value {
          status.typed = nil
          status.unreadable = nil
        }
      }
    if let message {
      if let slot { slot.showing(message) } else { MessageText(id: messageID, text: message) }
    }
    if status.editCount > 0, immediateProblem == nil, hasAsyncRules {
      EmptyView().task(id: value) {
        // A failure here is not the visitor's concern yet. Submitting asks again, and throws it.
        do { try await verify() } catch {
          if !Task.isCancelled { bridge?.tree?.report(shown: error) }
        }
      }
    }
  }

  /// Makes the field known to its page, at each render.
  func join(in writer: inout TreeWriter) {
    let page = page
    // An element says by itself whether it is disabled.
    let isMember = if case .message = link.place { isEnabled } else { true }
    writer.register(self as any FormField, in: isMember ? page?.fields : nil)
    page?.note(self, isUnread: isUnread)
    let target = binding.target(isRecord: false)
    let shown = exchange(
      &link.shown, with: target.isKnown && !target.hasBlankID ? nil : .some(value))
    let isReplaced = shown.map { !has($0) && link.lastEdit.map(has) != true } ?? false
    if link.element?.hadLatestEvent == true, link.lastEdit != nil { link.lastEdit = value }
    if page?.retarget(link, to: target, isReplaced: isReplaced) == true {
      writer.site.afterRender(reset)
    }
  }

  private func has(_ other: Any) -> Bool { (other as? Value).map { isSame($0, value) } ?? false }

  // MARK: The page's view of the field

  var source: [AnyHashable]? { binding.source }
  var hasRules: Bool { !rules.isEmpty }
  var origin: [AnyHashable] { binding.origin }
  var hasAsyncRules: Bool { rules.contains(where: \.isAsync) }
  var hasLostEdit: Bool { link.lastEdit.map(has) == false }
  var editCount: Int { status.editCount }
  var problemText: String? { problem.map(messages.text) }

  func canBeRead(from node: PlacedNode) -> Bool { binding.canBeRead(from: node) }

  func reveal() {
    if !status.isTouched { status.isTouched = true }
  }

  func prepare() {
    let clean = cleaned(value)
    if !isSame(clean, value) { set(clean) }
    status.verdict = nil
    status.submitted = value
    status.isTouched = true
    status.isAsSubmitted = true
  }

  func raise(_ message: String) {
    status.verdict = (status.submitted ?? value, .custom(message))
  }

  func accept() {
    status.isTouched = false
    status.editCount = 0
    link.lastEdit = nil
  }

  func reset() {
    status = Status()
    link.lastEdit = nil
  }

  func verify() async throws {
    let checked = value
    for rule in rules {
      guard let problem = try await rule.asyncCheck?(checked) else { continue }
      if isSame(checked, value) { status.verdict = (checked, problem) }
      return
    }
  }
}

extension Field.Typed: Codable where Value: Codable {}

extension Field.Status: Codable where Value: Codable {
  /// A verdict is left out: async rules run again, and so does the handler at the next submit.
  private enum CodingKeys: CodingKey { case typed, editCount, isTouched }
}
