/// Shows GitHub Flavored Markdown as real elements, in WeftUI's style.
///
/// ```swift
/// Markdown(answer)
/// ```
///
/// The text may come from anyone. Raw HTML shows as text, links lead only to web, mail and phone
/// addresses, and no image is loaded from another site unless `images` allows it.
///
/// To stream a text, append to it. Only its last block is parsed again, and only what has changed
/// is sent.
public struct Markdown: View, Equatable {
  private let source: String
  private let images: MarkdownImages
  @State(saved: false) private var parser = StreamingParser()

  /// Creates a view of `source`, which loads the images that `images` allows.
  public init(_ source: String, images: MarkdownImages = .local) {
    self.source = source
    self.images = images
  }

  /// The blocks of the text, in one element that takes the width on offer.
  public var body: some View {
    let groups = parser.parse(source, images: images)
    div {
      MarkdownStyles()
      ForEach(groups.indices) { NodeList(nodes: groups[$0]) }
    }
    .classed("weft-markdown weft-fill-x", of: defaultStylesheet, to: .element)
  }
}

/// Adds the stylesheet to the page's head, which holds it once however many views ask for it.
private struct MarkdownStyles: View, Equatable {
  var body: some View {
    EmptyView().head { style { stylesheetText } }
  }
}
