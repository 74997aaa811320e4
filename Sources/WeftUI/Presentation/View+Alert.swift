extension View {
  /// Shows an alert while `isPresented` is true. Escape and any of its buttons close it.
  ///
  /// ```swift
  /// .alert("Delete this note?", isPresented: $isConfirming) {
  ///   Button("Cancel", role: .cancel)
  ///   Button("Delete", role: .destructive) { delete() }
  /// } message: {
  ///   Text("This cannot be undone.")
  /// }
  /// ```
  ///
  /// - Parameter actions: Buttons, and any text fields ahead of them. With none, there is an OK.
  public func alert<Actions: View, Message: View>(
    _ title: String, isPresented: Binding<Bool>,
    @ViewBuilder actions: @escaping () -> Actions = { EmptyView() },
    @ViewBuilder message: @escaping () -> Message = { EmptyView() }
  ) -> some View {
    Group {
      self
      Alert(title: title, isPresented: isPresented, actions: actions, message: message)
    }
  }
}

private struct Alert<Actions: View, Message: View>: BuiltInView {
  static var pathStep: String { "Alert" }

  let title: String
  let isPresented: Binding<Bool>
  let actions: () -> Actions
  let message: () -> Message

  var body: some View {
    if isPresented.wrappedValue {
      Modal(isPresented: isPresented, isAlert: true) { id in
        dialog(.role("alertdialog"), .aria("labelledby", id), .aria("describedby", "\(id)-text")) {
          h2(.id(id), .class("weft-dialog-title")) { Text(title) }
          div(.id("\(id)-text"), .class("weft-alert-message")) { message().authored(as: .message) }
          form(.method("dialog"), .attribute("novalidate"), .class("weft-alert-actions")) {
            if Actions.self == EmptyView.self {
              Button("OK", role: .submit)
            } else {
              actions().authored(as: .actions)
            }
          }
        }
        .themed("weft-dialog weft-alert")
      }
    }
  }
}

extension EnvironmentValues {
  private enum IsInAlertKey: EnvironmentKey {
    static let defaultValue = false
  }

  var isInAlert: Bool {
    get { self[IsInAlertKey.self] }
    set { self[IsInAlertKey.self] = newValue }
  }
}
