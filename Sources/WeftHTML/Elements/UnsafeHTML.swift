/// Markup that goes into the page as it is, inside one element.
///
/// Nothing is escaped, so it must be trusted or sanitised, and its tags must be balanced.
public struct UnsafeHTML: PrimitiveView {
  private let element: HTMLElement<EmptyView>

  /// Puts `markup` in an element with the given tag and attributes.
  public init(_ markup: String, in tag: HTMLTag = HTML.div, _ attributes: HTMLAttribute...) {
    let content = HTMLAttribute(ReservedAttribute.markup, markup)
    element = HTMLElement(tag.name, attributes + [content], content: EmptyView())
  }

  /// Writes the element.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    HTMLElement.write(view.element, to: &writer)
  }
}

extension HTML {
  /// The `<noscript>` element. Its content is static, as it only shows where nothing is live.
  public static func noscript(@ViewBuilder content: () -> some View) -> some View {
    NoScript(content: content())
  }
}

/// The `<noscript>` element. Its content is static, as it only shows where nothing is live.
public func noscript(@ViewBuilder content: () -> some View) -> some View {
  HTML.noscript(content: content)
}

/// With scripts on, a browser reads `noscript` as text, so the client must not expect nodes there.
private struct NoScript<Content: View>: PrimitiveView {
  let content: Content

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let markup = writer.renderStatically(view.content).innerHTML(in: .unknown)
    UnsafeHTML.write(UnsafeHTML(markup, in: HTMLTag("noscript")), to: &writer)
  }
}
