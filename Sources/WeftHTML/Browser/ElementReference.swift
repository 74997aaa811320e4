/// Lets a handler tell an element to do something, such as to take the focus.
///
/// ```swift
/// @ElementReference private var field
///
/// var body: some View {
///   input().reference(field)
///   button { "Search" }.on(.click) { field.focus() }
/// }
/// ```
@propertyWrapper
public struct ElementReference: DynamicProperty, Equatable {
  @State(saved: false) private var target = ElementProxy.Target()
  @Environment(\.bridge) private var bridge

  /// Creates a reference to no element yet.
  public init() {}

  /// Stands for the element that was given it with ``HTMLElement/reference(_:)``.
  public var wrappedValue: ElementProxy { ElementProxy(target: target, bridge: bridge) }
}

extension HTMLElement {
  /// Makes this the element that an ``ElementReference`` stands for.
  public func reference(_ proxy: ElementProxy) -> Self {
    onWrite { writer in
      proxy.target.element = writer.currentElement
      // Loaded ahead, so that the first command does not wait for it.
      proxy.bridge?.require(ElementProxy.module)
    }
  }
}
