import WeftCore

extension View {
  /// Runs `action` when Enter is pressed in a text field in this view, instead of submitting a form.
  public func onSubmit(_ action: @escaping () throws -> Void) -> some View {
    environment(\.submitAction, .immediate(action))
  }

  /// Starts `action` when Enter is pressed in a text field in this view.
  public func onSubmit(_ action: @escaping () async throws -> Void) -> some View {
    environment(\.submitAction, .awaited(action))
  }
}

extension EnvironmentValues {
  private enum SubmitActionKey: EnvironmentKey {
    static var defaultValue: ControlAction? { nil }
  }

  var submitAction: ControlAction? {
    get { self[SubmitActionKey.self] }
    set { self[SubmitActionKey.self] = newValue }
  }
}
