import WeftCore
import WeftHTML

/// The `input` of a ``TextField`` or a ``SecureField``.
struct LineInput: View {
  let context: ControlContext
  let prompt: Text?
  let bind: Binder<EmptyView>
  @Environment(\.textContentType) var contentType
  @Environment(\.submitAction) var submitAction
  @Environment(\.submitClearsField) var clears
  @Environment(\.isInAlert) var isInAlert

  var body: some View {
    let field = input(.attribute("placeholder", prompt?.string), .autofocus(isInAlert))
      .attributes((contentType?.attributes ?? []) + (clears ? [.behavior("clears")] : []))
      .on(.keyDown(.enter).preventingDefault(), run: submitAction)
    bind(context.control(field, "weft-input"))
  }
}
