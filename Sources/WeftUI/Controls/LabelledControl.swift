/// A control with its label and its message, in one element for modifiers to style.
///
/// Without a label the control stands alone, so that `accessibilityLabel` reaches it.
struct LabelledControl<Control, Content: View>: BuiltInView {
  static var pathStep: String { typeName(of: Control.self) }

  /// The public type of the control, which names its step in stable paths.
  let kind: Control.Type
  /// Saved state tells the control from others of its type by this.
  var title = ""
  let label: AnyView?
  var classes = "weft-fill-x"
  /// Whether a `label` element can name the control, which it cannot do for a group.
  var isLabelable = true
  @ViewBuilder let content: (ControlContext) -> Content
  @UniqueID var id
  @Environment(\.isEnabled) var isEnabled

  var body: some View {
    if let label {
      div {
        if isLabelable {
          HTML.label(.for(id), .class("weft-label")) { label.authored(as: .label) }
        } else {
          span(.id(id), .class("weft-label")) { label.authored(as: .label) }
        }
        content(
          ControlContext(
            naming: isLabelable ? .id(id) : .aria("labelledby", id), isEnabled: isEnabled))
      }
      .themed("weft-field \(classes)")
    } else {
      content(ControlContext(naming: .class(classes), isEnabled: isEnabled))
    }
  }
}

/// What a control has to know of its surroundings.
struct ControlContext {
  let naming: HTMLAttribute
  let isEnabled: Bool

  /// The element, styled, tied to its label, and disabled if need be.
  func control<Content>(_ element: HTMLElement<Content>, _ classes: String) -> HTMLElement<Content>
  {
    element.attributes([naming, .disabled(!isEnabled)]).themed(classes, layer: .paint)
  }
}

/// Binds an element to a value whose type only the control's initializer knows.
typealias Binder<Content: View> = (HTMLElement<Content>) -> AnyView

extension LocalizedStringKey {
  /// The label for a control with this title. An empty title is none.
  var asLabel: AnyView? { isEmpty ? nil : AnyView(Text(self)) }
}

extension View {
  /// Hides the labels of the controls in this view. Screen readers still say them.
  public func labelsHidden() -> some View {
    themed(Styling(.element, [.class("weft-labels-hidden")]))
  }
}
