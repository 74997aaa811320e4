extension HTMLElement {
  /// Binds a `form` to the model that its fields edit.
  ///
  /// ```swift
  /// form {
  ///   input().bind($account.name.validated(.required))
  ///   button { "Save" }
  /// }.bind($account) { account in try await store.save(account) }
  /// ```
  ///
  /// - Parameters:
  ///   - leaveWarning: A question to ask before the visitor leaves changes that are not saved.
  ///   - onSubmit: Gets the model once every field is valid. It may throw a ``FormError``.
  public func bind<Model: Equatable>(
    _ model: Binding<Model>, leaveWarning: String? = nil,
    onSubmit: @escaping (Model) async throws -> Void
  ) -> some View {
    BoundForm(
      element: expecting("form", for: "bind(_:onSubmit:)"), model: model,
      leaveWarning: leaveWarning, action: onSubmit,
      saved: model.untrackedValue)
  }
}

extension HTMLAttribute {
  /// Marks a form, or something in one, that holds work which leaving the page would lose.
  package static func unsaved(_ isUnsaved: Bool) -> Self {
    Self("data-weft-changed", isSet: isUnsaved)
  }
}

private struct BoundForm<Model: Equatable, Content: View>: BuiltInView, BuiltInState {
  static var pathStep: String { "BoundForm" }
  static var savedCells: [String: PartialKeyPath<Self>] {
    ["saved": \._saved, "message": \._message]
  }

  let element: HTMLElement<Content>
  let model: Binding<Model>
  let leaveWarning: String?
  let action: (Model) async throws -> Void
  /// What a reset goes back to, and what changes are measured against.
  @State private var saved: Model
  @State private var message: String?
  @State private var link = BindingLink()
  @Environment(\.bridge) private var bridge
  @Environment(\.localize) private var localize

  init(
    element: HTMLElement<Content>, model: Binding<Model>, leaveWarning: String?,
    action: @escaping (Model) async throws -> Void, saved: Model
  ) {
    self.element = element
    self.model = model
    self.leaveWarning = leaveWarning
    self.action = action
    _saved = State(initialValue: saved)
  }

  private var page: PageFields? { bridge?.service(PageFields.self) }
  private var members: [any FormField] { page?.members(of: link.node) ?? [] }
  private var enabledMembers: [any FormField] { members.filter(\.link.isEnabled) }

  var body: some View {
    let form = link.following(element)
      .attributes([
        // The browser's own checks would keep the server's from ever showing.
        HTMLAttribute("novalidate", isSet: true), .behavior(PageFields.module, leaveWarning ?? ""),
        .unsaved(model.read { [saved] in $0 != saved }),
      ])
      .on(.submit, perform: submit)
      .on(.custom("reset").preventingDefault(), perform: reset)
      .containing { content in
        content.authored()
        if !model.fieldOptions.rules.isEmpty { ruleCheck(of: model, isImplied: false) }
        if let message { MessageText(text: message) }
      }
    EffectView(form) { writer in
      writer.register(link, in: page?.forms)
      guard page?.retarget(link, to: model.target(isRecord: true)) == true else { return }
      writer.site.afterRender {
        saved = model.wrappedValue
        message = nil
      }
    }
    ChangeWatcher(value: model) {
      // This is asked while rendering, since a field forgets its edits afterwards.
      let hasLostEdits = !hadLatestEvent && members.contains(where: \.hasLostEdit)
      return { noteChange(from: $0, to: $1, hasLostEdits: hasLostEdits) }
    }
  }

  private func noteChange(from old: Model, to new: Model, hasLostEdits: Bool) {
    // A model with no id does not say which record it is. One that lacks the visitor's edits is another.
    if hasLostEdits, !isNamed(old) {
      saved = new
      message = nil
      for field in members { field.reset() }
      return
    }
    guard old == saved else { return }
    // A record that the app loads into an unchanged form is no change of the visitor's.
    // Otherwise the baseline is set again, so that it is saved along with the change.
    saved = hadLatestEvent ? old : new
  }

  private func isNamed(_ record: Model) -> Bool {
    Binding.constant(record).target(isRecord: true).recordIDs.contains {
      !BindingTarget.isBlank($0)
    }
  }

  private var hadLatestEvent: Bool {
    link.element?.hadLatestEvent != false
      || members.contains { $0.link.element?.hadLatestEvent == true }
  }

  private func submit() async throws {
    message = nil
    let target = model.target(isRecord: true)
    /// Whether the form still edits the record that was submitted. `model` may be out of date.
    var isSameRecord: Bool {
      link.target?.continues(target, mayChange: BindingTarget.isBlank) != false
    }
    let submitted = try await validModel()
    guard isSameRecord else { return bridge?.noteRefusedAction() ?? () }
    guard let submitted else { return focusFirstError() }
    let editsBefore = members.map { ($0, $0.editCount) }
    var redirect: (any ControlFlowError)?
    do {
      try await action(submitted)
    } catch let error as FormError {
      if isSameRecord { show(error) } else { message = error.description }
      return
    } catch let error as any ControlFlowError {
      redirect = error
    }
    if isSameRecord {
      // A change that the handler made is part of what it saved. One that the visitor made is not.
      let isUndisturbed = editsBefore.allSatisfy { $0.editCount <= $1 }
      saved = isUndisturbed ? model.wrappedValue : submitted
      for field in members { field.accept() }
    }
    if let redirect { throw redirect }
  }

  private func validModel() async throws -> Model? {
    var isValid: Bool { enabledMembers.allSatisfy { $0.problemText == nil } }
    while true {
      for field in enabledMembers { field.prepare() }
      let candidate = model.wrappedValue
      let editsBefore = members.map(\.editCount)
      guard isValid else { return nil }
      for field in enabledMembers { try await field.verify() }
      for wait in link.node.flatMap({ page?.delays(of: $0) }) ?? [] {
        guard await wait() else { return nil }
      }
      // The visitor may have typed on meanwhile.
      if members.map(\.editCount) == editsBefore { return isValid ? candidate : nil }
    }
  }

  private func show(_ error: FormError) {
    var general: [String] = []
    for (text, source) in error.messages.value {
      let field = enabledMembers.first { source != nil && $0.source == source }
      if let field { field.raise(text) } else { general.append(localize(LocalizedStringKey(text))) }
    }
    message = general.isEmpty ? nil : general.joined(separator: " ")
    focusFirstError()
  }

  private func focusFirstError() {
    bridge?.send("focusInvalid", in: PageFields.module) { [link] in link.element?.id }
  }

  private func reset() {
    model.wrappedValue = saved
    message = nil
    for field in members { field.reset() }
  }
}

/// Reads the whole of a form's model, so that a keystroke renders this view and not the form.
private struct ChangeWatcher<Value: Equatable>: View {
  let value: Binding<Value>
  let makeAction: () -> (Value, Value) -> Void

  var body: some View { EmptyView().onChange(of: value.wrappedValue, makeAction()) }
}
