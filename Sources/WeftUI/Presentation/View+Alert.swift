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
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>,
    @ViewBuilder actions: @escaping () -> Actions = { EmptyView() },
    @ViewBuilder message: @escaping () -> Message = { EmptyView() }
  ) -> some View {
    alert(titleKey, isPresented: isPresented, presenting: (), actions: actions, message: message)
  }

  /// Shows an alert about `data` while `isPresented` is true and there is any.
  public func alert<Data, Actions: View, Message: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: @escaping (Data) -> Actions,
    @ViewBuilder message: @escaping (Data) -> Message
  ) -> some View {
    Group {
      self
      Alert(
        title: titleKey, isPresented: isPresented, data: data, actions: actions, message: message)
    }
  }

  /// Shows an alert about `data`, with no message, while `isPresented` is true and there is any.
  public func alert<Data, Actions: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: @escaping (Data) -> Actions
  ) -> some View {
    alert(
      titleKey, isPresented: isPresented, presenting: data, actions: actions,
      message: { _ in EmptyView() })
  }

  /// Asks which of several actions to take, while `isPresented` is true. It adds Cancel if there is none.
  public func confirmationDialog<Actions: View, Message: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic,
    @ViewBuilder actions: @escaping () -> Actions,
    @ViewBuilder message: @escaping () -> Message = { EmptyView() }
  ) -> some View {
    confirmationDialog(
      titleKey, isPresented: isPresented, titleVisibility: titleVisibility, presenting: (),
      actions: actions, message: message)
  }

  /// Asks which of several actions to take on `data`, while `isPresented` is true and there is any.
  public func confirmationDialog<Data, Actions: View, Message: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: @escaping (Data) -> Actions,
    @ViewBuilder message: @escaping (Data) -> Message
  ) -> some View {
    Group {
      self
      Alert(
        title: titleKey, isPresented: isPresented, data: data, actions: actions, message: message,
        choiceTitle: titleVisibility)
    }
  }

  /// Asks, with no message, which of several actions to take on `data`.
  public func confirmationDialog<Data, Actions: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: @escaping (Data) -> Actions
  ) -> some View {
    confirmationDialog(
      titleKey, isPresented: isPresented, titleVisibility: titleVisibility, presenting: data,
      actions: actions, message: { _ in EmptyView() })
  }
}

/// Whether something shows.
public enum Visibility: Sendable {
  /// As is usual for it, always or never.
  case automatic, visible, hidden
}

private struct Alert<Data, Actions: View, Message: View>: BuiltInView {
  static var pathStep: String { "Alert" }

  let title: LocalizedStringKey
  let isPresented: Binding<Bool>
  let data: Data?
  let actions: (Data) -> Actions
  let message: (Data) -> Message
  /// Whether the title of a confirmation dialog shows. It is nil for an alert.
  var choiceTitle: Visibility?

  var body: some View {
    if isPresented.wrappedValue, let data {
      Modal(isPresented: isPresented, isAlert: true) { id in
        dialog(.role("alertdialog"), .aria("labelledby", id), .aria("describedby", "\(id)-text")) {
          h2(
            .id(id), .class("weft-dialog-title"), .class("weft-unseen", if: choiceTitle == .hidden)
          ) { Text(title) }
          div(.id("\(id)-text"), .class("weft-alert-message")) {
            message(data).authored(as: .message)
          }
          form(.method("dialog"), .attribute("novalidate"), .class("weft-alert-actions")) {
            buttons(actions(data))
          }
        }
        .attributes(.attribute("closedby", choiceTitle == nil ? nil : "any"))
        .themed(
          choiceTitle == nil ? "weft-dialog weft-alert" : "weft-dialog weft-alert weft-confirmation"
        )
      }
      // A click that was meant for one record must not reach the buttons of the next.
      .key((data as? any Identifiable).map { keyText($0.id) })
    }
  }

  @ViewBuilder private func buttons(_ actions: Actions) -> some View {
    if Actions.self == EmptyView.self {
      Button(.own("OK"), role: .submit)
    } else {
      actions.authored(as: .actions)
    }
    if choiceTitle != nil,
      !leaves(of: actions).contains(where: { unwrapped($0, as: Button.self)?.role == .cancel })
    {
      Button(.own("Cancel"), role: .cancel)
    }
  }
}

/// Returns a view of some type, or else the one that modifiers were put on.
func unwrapped<Wanted>(_ view: Any, as type: Wanted.Type) -> Wanted? {
  if let wanted = view as? Wanted { return wanted }
  if let container = view as? any ViewContainer {
    return container.subviews.first.flatMap { unwrapped($0.view, as: type) }
  }
  return Mirror(reflecting: view).children.first { $0.label == "content" }.flatMap {
    unwrapped($0.value, as: type)
  }
}
