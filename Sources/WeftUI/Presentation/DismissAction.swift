import WeftCore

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
  private enum DismissKey: EnvironmentKey {
    static var defaultValue: DismissAction { DismissAction(isPresented: nil) }
  }

  /// Closes the sheet or the alert around the view that reads it.
  public internal(set) var dismiss: DismissAction {
    get { self[DismissKey.self] }
    set { self[DismissKey.self] = newValue }
  }
}
