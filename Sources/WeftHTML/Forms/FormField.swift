/// A bound field, as the form around it sees it.
struct FormField {
  /// Tells which binding the field has.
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
  /// Also drops what was typed.
  let reset: () -> Void
}
