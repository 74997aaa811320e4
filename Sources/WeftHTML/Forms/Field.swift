/// What a bound control is given, and the part of its state that is saved.
struct FieldProps<Value>: DynamicProperty, BuiltInState {
  static var savedCells: [String: PartialKeyPath<Self>] { ["status": \._status] }

  let binding: Binding<Value>
  @State private var status = Field<Value>.Status()

  init(_ binding: Binding<Value>) {
    self.binding = binding
  }

  /// Returns the control's field, brought up to date with these props.
  func field(in writer: inout TreeWriter) -> Field<Value> where Value: Equatable {
    let field = writer.resource(Field<Value>.self)
    if field.isNew { field.isSame = (==) }
    field.take(binding, status: $status, in: writer.environment)
    return field
  }

  /// The value of an author's own control need not be `Equatable`.
  func fieldOfAnyValue(in writer: inout TreeWriter) -> Field<Value> {
    let field = writer.resource(Field<Value>.self)
    field.take(binding, status: $status, in: writer.environment)
    return field
  }
}

/// A view that writes a bound control by itself. A form has many, so they go without a body of views.
protocol FieldView: View where Body == EmptyView {
  func write(to writer: inout TreeWriter)
}

extension FieldView {
  var body: EmptyView { EmptyView() }

  static func writeBody(of view: Self, to writer: inout TreeWriter) {
    view.write(to: &writer)
  }
}

/// What every bound control has beside its value: text that is no value yet, and what is wrong.
///
/// One lasts as long as its control, so the control's handlers are made only once.
final class Field<Value>: ViewResource, FormField {
  /// Keeps `10.` or `1,000` in the field, where the value alone would give `10` or `1000`.
  /// It holds only while the bound value is the one that it was made for.
  fileprivate struct Typed {
    let value: Value
    let text: String
    var problem: FieldProblem?
  }

  /// The names of the properties are part of the stored format.
  fileprivate struct Status {
    var typed: Typed?
    var editCount = 0
    var isTouched = false
  }

  /// What is not saved: async rules run again, and so does the handler at the next submit.
  private struct Findings {
    /// The problem that an async rule or the submit handler has found, and the value that has it.
    var verdict: (value: Value, problem: FieldProblem)?
    /// What a date was before it was cleared, as it is whenever one of its parts is retyped.
    var lastValue: Value?
    var submitted: Value?
    var unreadable: FieldProblem?
    /// It is true from a submit until the next edit. The handler may empty the field for another
    /// entry.
    var isAsSubmitted = false
  }

  let link = BindingLink()
  /// Finds fault with a value that did not come from the field, or whose bounds have moved since.
  var limit: ((Value) -> FieldProblem?)?
  /// Whether the value must be checked and kept just as it was typed, as a password must.
  var isVerbatim = false
  private(set) var environment = EnvironmentValues()
  private(set) var page: PageFields?
  private(set) var pace: Pace?
  fileprivate var isSame: ((Value, Value) -> Bool)?
  private var props: (binding: Binding<Value>, status: Binding<Status>)?
  private var rules: [FieldRule<Value>] = []
  private var findings = Findings()
  private var messageID: String?
  /// The value at the last render.
  private var rendered: Value?
  /// Whether the binding leads elsewhere than at the last render, as far as that is known.
  private(set) var isRebound = true

  fileprivate var isNew: Bool { props == nil }

  fileprivate func take(
    _ binding: Binding<Value>, status: Binding<Status>, in environment: EnvironmentValues
  ) {
    if isNew {
      self.environment = environment
      page = environment.bridge?.service(PageFields.self)
    }
    let options = binding.fieldOptions
    let plain = binding.withoutAnnotation
    isRebound = props?.binding != plain
    props = (plain, status)
    rules = options.rules
    pace = options.pace
  }

  func release() {
    limit = nil
  }

  private var binding: Binding<Value> {
    guard let props else { preconditionFailure("A field gets its props as it is made.") }
    return props.binding
  }

  private var status: Status {
    get { props?.status.wrappedValue ?? Status() }
    set { props?.status.wrappedValue = newValue }
  }

  var value: Value { binding.wrappedValue }
  var lastValue: Value { isBlank(value) ? findings.lastValue ?? value : value }
  var typedText: String? { typed?.text }

  private var typed: Typed? {
    status.typed.flatMap { areSame($0.value, value) ? $0 : nil }
  }

  /// Whether the field shows text that its value does not stand for.
  private var isUnread: Bool { findings.unreadable != nil || typed?.problem != nil }

  private func areSame(_ first: Value, _ second: Value) -> Bool {
    isSame?(first, second) ?? (keyText(first) == keyText(second))
  }

  /// Changes the findings, and has the control rendered.
  private func find(_ change: (inout Findings) -> Void) {
    change(&findings)
    let unchanged = status
    status = unchanged
  }

  /// Returns a value as its rules want it checked and submitted.
  private func cleaned(_ value: Value) -> Value {
    isVerbatim ? value : rules.reduce(value) { $1.clean?($0) ?? $0 }
  }

  /// What is known to be wrong without waiting.
  private var immediateProblem: FieldProblem? {
    if let problem = findings.unreadable ?? typed?.problem ?? limit?(value) { return problem }
    let value = cleaned(value)
    for rule in rules { if let problem = rule.check(value) { return problem } }
    return nil
  }

  private var problem: FieldProblem? {
    immediateProblem ?? findings.verdict.flatMap { areSame($0.value, value) ? $0.problem : nil }
  }

  var message: String? { status.isTouched ? problemText : nil }

  // MARK: Edits

  func edit(_ text: String, giving result: Result<Value, FieldProblem>) {
    if Value.self != String.self { findings.lastValue = lastValue }
    findings.isAsSubmitted = false
    if !text.isEmpty { findings.unreadable = nil }
    let typed: Typed
    switch result {
    case .success(let parsed):
      let value = cleaned(parsed)
      page?.noteTyping(in: link)
      set(value)
      typed = Typed(value: value, text: text)
    case .failure(let problem):
      typed = Typed(value: value, text: text, problem: problem)
    }
    let before = status
    status = Status(typed: typed, editCount: before.editCount + 1, isTouched: before.isTouched)
  }

  /// A choice is whole at once, so its message need not wait until the visitor leaves.
  func pick(_ picked: Value) {
    set(picked)
    findings.isAsSubmitted = false
    status.editCount += 1
    touch()
  }

  /// Has the field count as showing `text`, which the browser already has.
  func assumeTyped(_ text: String) {
    status.typed = Typed(value: value, text: text)
  }

  /// Lets the field show its value's own text in place of what was typed, if that was a value.
  func forgetTypedText() {
    if typed != nil, !isUnread { status.typed = nil }
  }

  private func set(_ value: Value) {
    link.lastEdit = value
    binding.wrappedValue = value
  }

  /// Lets the message show, unless the field is just as the last submit left it.
  func touch() {
    if !findings.isAsSubmitted { reveal() }
  }

  func setUnreadable(_ problem: FieldProblem?) {
    find {
      $0.unreadable = problem
      if problem != nil { $0.isAsSubmitted = false }
    }
  }

  // MARK: Rendering

  /// Returns the attributes that tell assistive technology about the rules and the message.
  func marks(for message: String?, describedBy hint: String? = nil) -> [HTMLAttribute] {
    let id = message == nil ? nil : environment.messageSlot?.id ?? ownMessageID
    var marks = [
      HTMLAttribute("aria-invalid", message == nil ? nil : "true"),
      HTMLAttribute("aria-describedby", id.map { id in hint.map { "\(id) \($0)" } ?? id } ?? hint),
    ]
    if rules.contains(where: { $0.isRequired }) {
      marks.append(HTMLAttribute("aria-required", "true"))
    }
    // Text that is no value is a change too, though the form's model does not show it.
    if isUnread, link.node?.form?.attribute("data-weft-form")?.isEmpty == false {
      marks.append(.unsaved(true))
    }
    return marks
  }

  private var ownMessageID: String {
    let id = messageID ?? environment.documentHead?.makeID() ?? "weft-0"
    messageID = id
    return id
  }

  /// Writes the control's element, and then its message.
  func write(
    _ start: StartTag, message: String?, to writer: inout TreeWriter,
    content: (inout TreeWriter) -> Void
  )
  where Value: Equatable {
    join(in: &writer)
    let value = value
    if let old = exchange(&rendered, with: value), old != value, status.typed != nil {
      writer.site.afterRender { [self] in
        guard let typed = status.typed, typed.value != value else { return }
        findings.unreadable = nil
        status.typed = nil
      }
    }
    start.write(to: &writer)
    link.place = .element(writer.currentElement)
    content(&writer)
    writer.close()
    let verifies = hasAsyncRules && status.editCount > 0 && immediateProblem == nil
    AnyView?.write(
      message == nil && !verifies ? nil : AnyView(notes(message, verifies: verifies)), to: &writer)
  }

  @ViewBuilder
  private func notes(_ message: String?, verifies: Bool) -> some View where Value: Equatable {
    if let message {
      if let slot = environment.messageSlot {
        slot.showing(message)
      } else {
        MessageText(id: ownMessageID, text: message)
      }
    }
    if verifies {
      EmptyView().task(id: value) { [self] in
        // A failure here is not the visitor's concern yet. Submitting asks again, and throws it.
        do { try await verify() } catch {
          if !Task.isCancelled { environment.bridge?.tree?.report(shown: error) }
        }
      }
    }
  }

  /// Makes the field known to its page, at each render.
  func join(in writer: inout TreeWriter) {
    // An element says by itself whether it is disabled.
    let isMember = if case .message = link.place { environment.isEnabled } else { true }
    writer.register(self as any FormField, in: isMember ? page?.fields : nil)
    page?.note(self, isUnread: isUnread)
    defer {
      if link.lastEdit != nil, link.element?.hadLatestEvent == true { link.lastEdit = value }
    }
    guard isRebound || link.target?.isFixed != true else { return }
    let target = binding.target(isRecord: false)
    let shown = exchange(
      &link.shown, with: target.isKnown && !target.hasBlankID ? nil : .some(value))
    let isReplaced = shown.map { !has($0) && link.lastEdit.map(has) != true } ?? false
    if page?.retarget(link, to: target, isReplaced: isReplaced) == true {
      writer.site.afterRender(reset)
    }
  }

  private func has(_ other: Any) -> Bool { (other as? Value).map { areSame($0, value) } ?? false }

  // MARK: The page's view of the field

  var source: [AnyHashable]? { binding.source }
  var hasRules: Bool { !rules.isEmpty }
  var origin: [AnyHashable] { binding.origin }
  var hasAsyncRules: Bool { rules.contains { $0.isAsync } }
  var hasLostEdit: Bool { link.lastEdit.map(has) == false }
  var editCount: Int { status.editCount }
  var problemText: String? {
    problem.map { environment.fieldMessages.text(for: $0, in: environment) }
  }

  func canBeRead(from node: PlacedNode) -> Bool { binding.canBeRead(from: node) }

  func reveal() {
    if !status.isTouched { status.isTouched = true }
  }

  func prepare() {
    let clean = cleaned(value)
    if !areSame(clean, value) { set(clean) }
    findings.verdict = nil
    findings.submitted = value
    findings.isAsSubmitted = true
    status.isTouched = true
  }

  func raise(_ message: String) {
    let submitted = findings.submitted ?? value
    find { $0.verdict = (submitted, .custom(message)) }
  }

  func accept() {
    status = Status(typed: status.typed)
    link.lastEdit = nil
  }

  func reset() {
    findings = Findings()
    status = Status()
    link.lastEdit = nil
  }

  func verify() async throws {
    let checked = value
    for rule in rules {
      guard let problem = try await rule.asyncCheck?(checked) else { continue }
      if areSame(checked, value) { find { $0.verdict = (checked, problem) } }
      return
    }
  }
}

extension Field.Typed: Codable where Value: Codable {}
extension Field.Status: Codable where Value: Codable {}
