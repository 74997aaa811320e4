/// What a bound form has to ask before it runs its handler.
package final class FormFields: Equatable {
  let registry = Registry<FormField>()
  /// Work to wait for, such as uploads, by the state that it fills. False calls the submit off.
  package var delays: [[AnyHashable]?: () async -> Bool] = [:]

  var enabled: [FormField] { registry.members.filter { $0.isEnabled() } }

  package static func == (lhs: FormFields, rhs: FormFields) -> Bool { lhs === rhs }
}

extension EnvironmentValues {
  package var formFields: FormFields? {
    get { self[ofType: FormFields.self] }
    set { self[ofType: FormFields.self] = newValue }
  }
}

/// A bound field, as the form around it sees it.
struct FormField {
  /// Identifies the field's binding.
  let source: [AnyHashable]?
  let isEnabled: () -> Bool
  let editCount: () -> Int
  let isInvalid: () -> Bool
  /// Lets the message show, and forgets the verdict of the last submission.
  let prepare: () -> Void
  /// Runs the async rules.
  let verify: () async throws -> Void
  /// Shows a message for as long as the field has the value that was submitted.
  let raise: (String) -> Void
  /// Hides the message until the field is touched again.
  let accept: () -> Void
  /// Hides the message, and drops what was typed.
  let reset: () -> Void
}

extension View {
  /// Keeps the fields in this view from the form, the group and the message slot around it.
  package func outsideAnyForm() -> some View {
    environment(\.formFields, nil).environment(\.choiceGroup, nil).environment(\.messageSlot, nil)
  }
}
