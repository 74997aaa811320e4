import WeftCore
import WeftHTML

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
      .outsideAnyForm()
      .environment(\.dismiss, DismissAction(isPresented: isPresented))
      .environment(\.isInAlert, isAlert)
      .environment(\.isEnabled, true)
      .environment(\.buttonStyle, .automatic)
      .environment(\.pickerStyle, .automatic)
      .environment(\.textContentType, nil)
      .environment(\.submitAction, nil)
  }
}
