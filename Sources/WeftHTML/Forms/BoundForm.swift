import WeftCore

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

private struct BoundForm<Model: Equatable, Content: View>: View {
  private final class Place {
    var element: ElementHandle?
  }

  let element: HTMLElement<Content>
  let model: Binding<Model>
  let leaveWarning: String?
  let action: (Model) async throws -> Void
  /// What a reset goes back to, and what changes are measured against.
  @State private var saved: Model
  @State private var message: String?
  @State private var fields = Roster<FormField>()
  @State private var place = Place()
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
    element
      .attributes([
        // The browser's own checks would keep the server's from ever showing.
        HTMLAttribute("novalidate", isSet: true), .behavior("form", leaveWarning ?? ""),
        HTMLAttribute("data-weft-changed", isSet: model.wrappedValue != saved),
      ])
      .onWrite { [place] in place.element = $0.currentElement }
      .on(.submit, perform: submit)
      .on(.custom("reset").preventingDefault(), perform: reset)
      .containing { content in
        content
        if let message { FieldMessage(text: message) }
      }
      .environment(\.formFields, fields)
  }

  private func submit() async throws {
    message = nil
    guard let submitted = try await validModel() else { return focusFirstError() }
    let (submittedFields, editsBefore) = (fields.members, fields.members.map { $0.editCount() })
    do {
      try await action(submitted)
    } catch let error as FormError {
      return show(error)
    }
    // A change that the handler made is part of what it saved. One that the visitor made is not.
    let isUndisturbed = zip(submittedFields, editsBefore).allSatisfy { $0.editCount() <= $1 }
    saved = isUndisturbed ? model.wrappedValue : submitted
    for field in fields.members { field.accept() }
  }

  private func validModel() async throws -> Model? {
    var isValid: Bool { !fields.members.contains { $0.isInvalid() } }
    while true {
      let candidate = model.wrappedValue
      for field in fields.members { field.prepare() }
      guard isValid else { return nil }
      for field in fields.members { try await field.verify() }
      // The visitor may have typed on while a rule was waiting.
      if candidate == model.wrappedValue { return isValid ? candidate : nil }
    }
  }

  private func show(_ error: FormError) {
    var general: [String] = []
    for (text, source) in error.messages.value {
      let field = fields.members.first { source != nil && $0.source == source }
      if let field { field.raise(text) } else { general.append(text) }
    }
    message = general.isEmpty ? nil : general.joined(separator: " ")
    focusFirstError()
  }

  private func focusFirstError() {
    bridge?.send("focusInvalid", in: "form") { [place] in place.element?.id }
  }

  private func reset() {
    (model.wrappedValue, message) = (saved, nil)
    for field in fields.members { field.reset() }
  }
}
