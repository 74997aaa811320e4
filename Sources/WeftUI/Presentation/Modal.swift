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
      .detached(into: isAlert ? .alert : .page)
      .changingEnvironment { values in
        values.dialogOutlet = nil
        values.dismiss = DismissAction(isPresented: isPresented)
        values.isEnabled = true
        values.bar = nil
        values.headings = nil
        values.isOutOfSight = false
      }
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
