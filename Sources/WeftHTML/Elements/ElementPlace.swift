import WeftCore

/// Remembers where a view's element was last written, for its handlers to ask about.
final class ElementPlace {
  private(set) var element: ElementHandle?

  func following<Content>(_ element: HTMLElement<Content>) -> HTMLElement<Content> {
    element.onWrite { self.element = $0.currentElement }
  }
}
