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
      element: self, model: model, leaveWarning: leaveWarning, action: onSubmit,
      saved: model.wrappedValue)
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
  @State private var fields = FormFields()
  @State private var place = ElementPlace()
  @Environment(\.bridge) private var bridge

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

  var body: some View {
    place.following(element)
      .attributes([
        // The browser's own checks would keep the server's from ever showing.
        HTMLAttribute("novalidate", isSet: true), .behavior("form", leaveWarning ?? ""),
        .unsaved(model.wrappedValue != saved),
      ])
      .on(.submit, perform: submit)
      .on(.custom("reset").preventingDefault(), perform: reset)
      .containing { content in
        content.authored()
        if let message { FieldMessage(text: message) }
      }
      .environment(\.formFields, fields)
      .onChange(of: model.wrappedValue) { old, new in
        // A record that the app loads into an unchanged form is no change of the visitor's.
        // Otherwise the baseline is set again, so that it is saved along with the change.
        if old == saved { saved = place.element?.hadLatestEvent == false ? new : old }
      }
  }

  private func submit() async throws {
    message = nil
    guard let submitted = try await validModel() else { return focusFirstError() }
    let members = fields.registry.members
    let editsBefore = members.map { $0.editCount() }
    var redirect: (any ControlFlowError)?
    do {
      try await action(submitted)
    } catch let error as FormError {
      return show(error)
    } catch let error as any ControlFlowError {
      redirect = error
    }
    // A change that the handler made is part of what it saved. One that the visitor made is not.
    let isUndisturbed = zip(members, editsBefore).allSatisfy { $0.editCount() <= $1 }
    saved = isUndisturbed ? model.wrappedValue : submitted
    for field in fields.registry.members { field.accept() }
    if let redirect { throw redirect }
  }

  private func validModel() async throws -> Model? {
    var isValid: Bool { !fields.enabled.contains { $0.isInvalid() } }
    var edits: [Int] { fields.registry.members.map { $0.editCount() } }
    while true {
      let candidate = model.wrappedValue
      let editsBefore = edits
      for field in fields.enabled { field.prepare() }
      guard isValid else { return nil }
      for field in fields.enabled { try await field.verify() }
      for wait in fields.delays.values { guard await wait() else { return nil } }
      // The visitor may have typed on meanwhile.
      if edits == editsBefore { return isValid ? candidate : nil }
    }
  }

  private func show(_ error: FormError) {
    var general: [String] = []
    for (text, source) in error.messages.value {
      let field = fields.enabled.first { source != nil && $0.source == source }
      if let field { field.raise(text) } else { general.append(text) }
    }
    message = general.isEmpty ? nil : general.joined(separator: " ")
    focusFirstError()
  }

  private func focusFirstError() {
    bridge?.send("focusInvalid", in: "form") { [place] in place.element?.id }
  }

  private func reset() {
    model.wrappedValue = saved
    message = nil
    for field in fields.registry.members { field.reset() }
  }
}
