/// An open dialog at the end of the body. It takes nothing from the controls or the form that it
/// is written in: an alert on a disabled, plain button has ordinary buttons that work.
struct Modal<Content: View>: View {
  let isPresented: Binding<Bool>
  var isAlert = false
  /// Makes the `dialog`, given an id for its parts to build on.
  let dialog: (String) -> HTMLElement<Content>
  @UniqueID var id

  var body: some View {
    Portal { dialog(id).presented(isPresented) }
      .undecorated()
      .outsideAnyField()
      .environment(\.dialogOutlet, nil)
      .environment(\.dismiss, DismissAction(isPresented: isPresented))
      .environment(\.isInAlert, isAlert)
      .environment(\.isEnabled, true)
      .environment(\.buttonStyle, .automatic)
      .environment(\.pickerStyle, .automatic)
      .environment(\.textContentType, nil)
      .environment(\.submitAction, nil)
  }
}

/// Closes the sheet or the alert that a view is in. Elsewhere it does nothing.
///
/// ```swift
/// @Environment(\.dismiss) private var dismiss
///
/// var body: some View { Button("Done") { dismiss() } }
/// ```
public struct DismissAction: Equatable {
  let isPresented: Binding<Bool>?

  /// Closes it.
  public func callAsFunction() {
    isPresented?.wrappedValue = false
  }
}

extension EnvironmentValues {
  /// Closes the sheet or the alert around the view that reads it.
  public internal(set) var dismiss: DismissAction {
    get { self[ofType: DismissAction.self] ?? DismissAction(isPresented: nil) }
    set { self[ofType: DismissAction.self] = newValue }
  }
}
