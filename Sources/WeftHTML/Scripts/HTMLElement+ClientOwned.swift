extension HTMLElement {
  /// Hands what is inside this element to the page's scripts.
  ///
  /// ```swift
  /// div { p { "Loading the map…" } }.hook("/map.js", props: places).clientOwned()
  /// ```
  ///
  /// The content is rendered once, with no state or handlers, and never patched. The element's own
  /// attributes and events stay live. To start over, change its ``View/key(_:)``.
  public func clientOwned() -> some View {
    ClientOwned(element: self)
  }
}

private struct ClientOwned<Content: View>: PrimitiveView {
  let element: HTMLElement<Content>

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let first = writer.resource(FirstContent.self)
    // The element may be in an `svg`, where a parser finds tags even in a `style`.
    let context = ParserContext.unknown.inside(view.element.start.name.lowercased())
    let markup =
      first.markup ?? writer.renderStatically(view.element.content).innerHTML(in: context)
    first.markup = markup

    var start = view.element.start
    start.attributes += [
      HTMLAttribute(ReservedAttribute.clientOwned, ""),
      HTMLAttribute(ReservedAttribute.markup, markup),
    ]
    start.write(to: &writer)
    writer.close()
  }
}

private final class FirstContent: ViewResource {
  var markup: String?

  func release() {}
}

extension ReservedAttribute {
  /// Marks an element whose content belongs to scripts.
  static let clientOwned = "data-weft-owned"
}
