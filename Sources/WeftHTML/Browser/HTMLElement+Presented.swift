extension HTMLElement {
  /// Shows this `dialog` as a modal one while the binding is true.
  ///
  /// ```swift
  /// dialog { form(.method("dialog")) { button { "Close" } } }.presented($isOpen)
  /// ```
  ///
  /// Escape and a form with the method `dialog` close it at once, and set the binding to false.
  public func presented(_ isPresented: Binding<Bool>) -> HTMLElement<some View> {
    var acknowledge = {}
    let isOpen = isPresented.wrappedValue
    return expecting("dialog", for: "presented")
      .containing { DialogContent(content: $0, isOpen: isOpen) }
      .attributes([.behavior("dialog", isOpen ? "open" : "closed")])
      .onWrite { writer in
        acknowledge = {
          [weak bridge = writer.environment.bridge, element = writer.currentElement] in
          bridge?.send("dismissed", in: nil) { element.id }
        }
      }
      .on(.custom("weft-dismiss")) {
        isPresented.wrappedValue = false
        acknowledge()
      }
  }
}

/// What is in a modal dialog, and then its portals, which could not be used anywhere outside it.
private struct DialogContent<Content: View>: PrimitiveView {
  let content: Content
  let isOpen: Bool

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let outlet = writer.resource(DialogOutlet.self).name
    let content = view.content.environment(\.dialogOutlet, view.isOpen ? outlet : nil)
    type(of: content).write(content, to: &writer)
    let end = PortalOutlet(outlet).hiddenFromPaths()
    type(of: end).write(end, to: &writer)
  }
}

private final class DialogOutlet: ViewResource {
  var name: String { "weft-dialog \(ObjectIdentifier(self))" }

  func release() {}
}

extension EnvironmentValues {
  private enum DialogOutletKey: EnvironmentKey {
    static var defaultValue: String? { nil }
  }

  /// The name of the outlet at the end of the open modal dialog that a view is in.
  package var dialogOutlet: String? {
    get { self[DialogOutletKey.self] }
    set { self[DialogOutletKey.self] = newValue }
  }
}
