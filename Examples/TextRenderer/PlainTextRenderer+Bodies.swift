import Weft

extension PlainTextRenderer: BodyRenderer {
  func body(for view: some StandardView) -> AnyView? {
    switch view {
    case let text as Text:
      AnyView(text.string)
    case let stack as any StandardStack:
      AnyView(element(stack.axis == .horizontal ? "row" : "column") { stack.content })
    case let button as Button:
      AnyView(element("button") { button.label }.on(.click, perform: button.action))
    default:
      nil
    }
  }
}
