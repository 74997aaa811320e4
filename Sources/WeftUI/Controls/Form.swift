/// A column of controls, which can be bound to the model that they edit.
///
/// ```swift
/// Form($account) {
///   TextField("Name", text: $account.name.validated(.required))
///   Button("Save", role: .submit)
/// } onSubmit: { account in
///   try await store.save(account)
/// }
/// ```
public struct Form: StandardView {
  /// The controls.
  public let content: AnyView
  private let bind: Binder<AnyView>?

  /// Creates a form that only lays out its controls.
  public init(@ViewBuilder content: () -> some View) {
    self.content = AnyView(content())
    bind = nil
  }

  /// Creates a form that checks its fields when it is submitted.
  ///
  /// - Parameters:
  ///   - leaveWarning: A question to ask before the visitor leaves changes that are not saved.
  ///   - onSubmit: Gets the model once every field is valid. It may throw a ``FormError``.
  public init<Model: Equatable>(
    _ model: Binding<Model>, leaveWarning: String? = nil, @ViewBuilder content: () -> some View,
    onSubmit: @escaping (Model) async throws -> Void
  ) {
    self.content = AnyView(content())
    bind = {
      AnyView(
        $0.containing { $0.authored() }.bind(model, leaveWarning: leaveWarning, onSubmit: onSubmit))
    }
  }

  /// A `form`, or a `div` if there is nothing to submit.
  public var body: some View {
    FormElement(content: content, bind: bind)
  }
}

/// The form's own node. Binding reads the model, which should re-render the form and not the view
/// around it.
private struct FormElement: BuiltInView {
  static var pathStep: String { "Form" }

  let content: AnyView
  let bind: Binder<AnyView>?
  @Environment(\.actionGuard) var actionGuard

  var body: some View {
    if let bind {
      bind(form { content }.guarded(by: actionGuard).themed("\(PageFields.groupClass) weft-fill-x"))
    } else {
      div { content.authored() }.themed("\(PageFields.groupClass) weft-fill-x")
    }
  }
}
