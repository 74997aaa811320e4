extension HTMLElement {
  /// Shows this `dialog` as a modal one while the binding is true.
  ///
  /// ```swift
  /// dialog { form(.method("dialog")) { button { "Close" } } }.presented($isOpen)
  /// ```
  ///
  /// Escape and a form with the method `dialog` close it at once, and set the binding to false.
  public func presented(_ isPresented: Binding<Bool>) -> Self {
    var acknowledge = {}
    return attributes([.behavior("dialog", isPresented.wrappedValue ? "open" : "closed")])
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
