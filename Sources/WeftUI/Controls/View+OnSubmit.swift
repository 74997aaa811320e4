extension View {
  /// Runs `action` when Enter is pressed in a text field in this view, instead of submitting a form.
  ///
  /// With `clearsField` the browser empties the field at once. Clearing it in `action` comes a
  /// round trip later, by when the visitor has typed on after the old text.
  public func onSubmit(clearsField: Bool = false, _ action: @escaping () throws -> Void)
    -> some View
  {
    environment(\.submitAction, .immediate(action)).environment(\.submitClearsField, clearsField)
  }

  /// Starts `action` when Enter is pressed in a text field in this view. With `clearsField`, read
  /// the text before the first `await`.
  public func onSubmit(clearsField: Bool = false, _ action: @escaping () async throws -> Void)
    -> some View
  {
    environment(\.submitAction, .awaited(action)).environment(\.submitClearsField, clearsField)
  }
}

extension EnvironmentValues {
  private enum SubmitActionKey: EnvironmentKey {
    static var defaultValue: ControlAction? { nil }
  }

  private enum SubmitClearsFieldKey: EnvironmentKey {
    static let defaultValue = false
  }

  var submitClearsField: Bool {
    get { self[SubmitClearsFieldKey.self] }
    set { self[SubmitClearsFieldKey.self] = newValue }
  }

  var submitAction: ControlAction? {
    get { self[SubmitActionKey.self] }
    set { self[SubmitActionKey.self] = newValue }
  }
}
