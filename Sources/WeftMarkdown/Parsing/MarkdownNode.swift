/// An element or a text that a ``Markdown`` view shows.
struct MarkdownNode: Equatable {
  /// The element's name, or nil for a text.
  let name: String?
  let text: String
  var attributes: [HTMLAttribute]
  let children: [MarkdownNode]

  init(_ name: String, _ attributes: [HTMLAttribute] = [], children: [MarkdownNode] = []) {
    self.name = name
    self.attributes = attributes
    self.children = children
    text = ""
  }

  init(text: String) {
    self.text = text
    name = nil
    attributes = []
    children = []
  }
}

extension MarkdownNode {
  private static let longText = 400
  private static let markupStarts = Set("*_~`[!<&\\\n".utf8)
  private static let linkStarts = ["http", "www."].map { Array($0.utf8) }

  /// Returns nodes for running text, with a new one wherever markup may turn out to begin.
  ///
  /// When the end of `**bold**` arrives, its start stops being text. The words before it are in a
  /// node of their own, so they are not sent again, and a selection in them stays.
  static func pieces(of text: String) -> [MarkdownNode] {
    let bytes = Array(text.utf8)
    var pieces: [MarkdownNode] = []
    var start = 0
    func startsPiece(at index: Int) -> Bool {
      if markupStarts.contains(bytes[index]) { return !markupStarts.contains(bytes[index - 1]) }
      guard bytes[index - 1] == UInt8(ascii: " ") else { return false }
      return index - start >= longText
        || linkStarts.contains { $0.starts(with: bytes[index...].prefix($0.count)) }
    }
    for end in stride(from: 1, through: bytes.count, by: 1)
    where end == bytes.count || startsPiece(at: end) {
      pieces.append(MarkdownNode(text: String(decoding: bytes[start..<end], as: UTF8.self)))
      start = end
    }
    return pieces
  }
}
