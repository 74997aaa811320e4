import WeftLibC

/// Parses a text that grows at its end, without parsing again the blocks that are settled.
///
/// A block is settled once the first line of the next one is whole, since nothing that follows can
/// then change it. The exception is a link definition, which counts everywhere. So a text that may
/// have one is parsed whole.
final class StreamingParser {
  /// Blocks are kept in groups of this many, so that a render skips settled ones a group at a time.
  private static let groupSize = 32

  private var source = ""
  private var images = MarkdownImages.local
  private var groups: [[MarkdownNode]] = []
  private var settledBlocks = 0
  private var settledBytes = 0

  /// How many bytes have been given to cmark-gfm in all.
  private(set) var parsedBytes = 0

  /// Returns the blocks of `text`, in groups.
  func parse(_ text: String, images: MarkdownImages) -> [[MarkdownNode]] {
    var text = text
    text.withUTF8 { bytes in
      if images != self.images || !continuesSource(bytes) { unsettle() }
      self.images = images
      if !parseTail(of: bytes) {
        unsettle()
        _ = parseTail(of: bytes)
      }
    }
    source = text
    return groups
  }

  private func unsettle() {
    settledBlocks = 0
    settledBytes = 0
  }

  private func continuesSource(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    source.withUTF8 { bytes.begins(with: $0) }
  }

  /// Replaces the blocks that are not settled. Returns false if settled ones may have changed too.
  private func parseTail(of bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    let tail = UnsafeBufferPointer(rebasing: bytes[settledBytes...])
    let tree = SyntaxTree(parsing: tail)
    defer { withExtendedLifetime(tree) {} }
    parsedBytes += tail.count

    let mayDefineLinks = Self.mayDefineLinks(tail, parsedAs: tree.root)
    if mayDefineLinks, settledBytes > 0 { return false }
    let blocks = tree.root.children
    replaceUnsettled(with: blocks.map(NodeBuilder(images: images).block))
    if !mayDefineLinks { settle(blocks, of: tail) }
    return true
  }

  private func replaceUnsettled(with blocks: [MarkdownNode]) {
    let (wholeGroups, rest) = settledBlocks.quotientAndRemainder(dividingBy: Self.groupSize)
    let open = (rest == 0 ? [] : Array(groups[wholeGroups].prefix(rest))) + blocks
    groups.removeSubrange(wholeGroups...)
    for start in stride(from: 0, to: open.count, by: Self.groupSize) {
      groups.append(Array(open[start...].prefix(Self.groupSize)))
    }
  }

  private func settle(_ blocks: [SyntaxNode], of tail: UnsafeBufferPointer<UInt8>) {
    guard blocks.count > 1 else { return }
    let lineStarts = Self.startsOfWholeLines(in: tail)
    for index in blocks.indices.dropFirst().reversed() {
      let line = blocks[index].firstLine
      // A table that splits a paragraph takes that paragraph's first line for its own.
      guard line > 0, blocks[index - 1].firstLine > 0, line <= lineStarts.count else { continue }
      let start = lineStarts[line - 1]
      // At the start of a text, the parser would skip this character as a byte-order mark.
      if tail[start...].starts(with: "\u{FEFF}".utf8) { continue }
      settledBlocks += index
      settledBytes += start
      return
    }
  }

  private static func startsOfWholeLines(in text: UnsafeBufferPointer<UInt8>) -> [Int] {
    var starts: [Int] = []
    var start = 0
    for index in text.indices where text[index] == 0x0A || text[index] == 0x0D {
      let endsCRLF = text[index] == 0x0A && index > 0 && text[index - 1] == 0x0D
      if !endsCRLF { starts.append(start) }
      start = index + 1
    }
    return starts
  }

  /// Every definition has `]:` in it. Returns whether the text has any of those outside code.
  private static func mayDefineLinks(_ text: some Collection<UInt8>, parsedAs root: SyntaxNode)
    -> Bool
  {
    func marks(in text: some Collection<UInt8>) -> Int {
      zip(text, text.dropFirst()).count { $0 == UInt8(ascii: "]") && $1 == UInt8(ascii: ":") }
    }
    var unexplained = marks(in: text)
    guard unexplained > 0 else { return false }
    root.walk { node in
      if node.kind.hasPrefix("code") { unexplained -= marks(in: node.literal.utf8) }
    }
    return unexplained > 0
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// Does what `starts(with:)` does, at the speed of `memcmp`.
  fileprivate func begins(with start: Self) -> Bool {
    guard let first = start.baseAddress, let baseAddress else { return start.isEmpty }
    return count >= start.count && memcmp(baseAddress, first, start.count) == 0
  }
}
