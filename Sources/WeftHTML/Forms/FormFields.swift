import WeftCore

/// What a bound form has to ask before it runs its handler.
package final class FormFields: Equatable {
  let roster = Roster<FormField>()
  /// Work to wait for, such as uploads, by the state that it fills. False calls the submit off.
  package var delays: [[AnyHashable]?: () async -> Bool] = [:]

  var enabled: [FormField] { roster.members.filter { $0.isEnabled() } }

  package static func == (lhs: FormFields, rhs: FormFields) -> Bool { lhs === rhs }
}

extension EnvironmentValues {
  private enum FormFieldsKey: EnvironmentKey {
    static var defaultValue: FormFields? { nil }
  }

  package var formFields: FormFields? {
    get { self[FormFieldsKey.self] }
    set { self[FormFieldsKey.self] = newValue }
  }
}
