import WeftLibC

/// Parses a text that grows at its end, without parsing again the blocks that are settled.
///
/// A block is settled once the first line of the next one is whole, since nothing that follows can
/// then change it. The exception is a link definition, which counts everywhere. So the text is parsed
/// whole while one may be arriving, and from then on that part of it is parsed ahead of the last block.
final class StreamingParser {
  /// Blocks are kept in groups of this many, so that a render skips settled ones a group at a time.
  private static let groupSize = 32
  /// It ends any list or quote before it, so that what follows starts afresh.
  private static let separator = Array("\n\n***\n\n".utf8)

  private var source = ""
  private var images = MarkdownImages.local
  private var groups: [[MarkdownNode]] = []
  private var settledBlocks = 0
  private var settledBytes = 0
  /// The settled blocks that may define links, each followed by ``separator``.
  private var definitions: [UInt8] = []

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
    definitions = []
  }

  private func continuesSource(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    source.withUTF8 { bytes.begins(with: $0) }
  }

  /// Replaces the blocks that are not settled. Returns false if settled ones may have changed too.
  private func parseTail(of bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    let tail = UnsafeBufferPointer(rebasing: bytes[settledBytes...])
    let tree = (definitions + tail).withUnsafeBufferPointer(SyntaxTree.init(parsing:))
    defer { withExtendedLifetime(tree) {} }
    parsedBytes += definitions.count + tail.count

    let linesAhead = definitions.withUnsafeBufferPointer(Self.startsOfWholeLines).count
    let all = tree.root.children
    // The last separator is on the line before the last one of the definitions.
    let separator = linesAhead == 0 ? nil : all.firstIndex { $0.firstLine == linesAhead - 1 }
    let blocks = Array(all.dropFirst(separator.map { $0 + 1 } ?? 0))
    let mayDefineLinks = Self.mayDefineLinks(tail, parsedAs: blocks)
    if mayDefineLinks, settledBytes > 0 { return false }
    replaceUnsettled(with: blocks.map(NodeBuilder(images: images).block))
    settle(blocks, of: tail, linesAhead: linesAhead, mayDefineLinks: mayDefineLinks)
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

  private func settle(
    _ blocks: [SyntaxNode], of tail: UnsafeBufferPointer<UInt8>, linesAhead: Int,
    mayDefineLinks: Bool
  ) {
    guard !blocks.isEmpty, blocks.count > 1 || mayDefineLinks else { return }
    let lineStarts = Self.startsOfWholeLines(in: tail)
    var cuts: [(block: Int, byte: Int)] = [(0, 0)]
    for index in blocks.indices {
      let line = blocks[index].firstLine - linesAhead
      // A table that splits a paragraph takes that paragraph's first line for its own.
      guard line > 1, index == 0 || blocks[index - 1].firstLine > 0, line <= lineStarts.count else {
        continue
      }
      let start = lineStarts[line - 1]
      // At the start of a text, the parser would skip this character as a byte-order mark.
      if !tail[start...].starts(with: "\u{FEFF}".utf8) { cuts.append((index, start)) }
    }
    let last = cuts[cuts.count - 1]
    if mayDefineLinks {
      guard !Self.mayDefineLinks(tail[last.byte...], parsedAs: Array(blocks[last.block...])) else {
        return
      }
      for (start, end) in zip(cuts, cuts.dropFirst()) {
        let text = tail[start.byte..<end.byte]
        guard Self.mayDefineLinks(text, parsedAs: Array(blocks[start.block..<end.block])) else {
          continue
        }
        definitions += text + Self.separator
      }
    }
    settledBlocks += last.block
    settledBytes += last.byte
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

  /// Counts the places of `]:`, which every definition has in it.
  private static func marks(in text: some Collection<UInt8>) -> Int {
    zip(text, text.dropFirst()).count { $0 == UInt8(ascii: "]") && $1 == UInt8(ascii: ":") }
  }

  /// Returns whether the text has any mark of a definition outside code.
  private static func mayDefineLinks(_ text: some Collection<UInt8>, parsedAs blocks: [SyntaxNode])
    -> Bool
  {
    var unexplained = marks(in: text)
    guard unexplained > 0 else { return false }
    for block in blocks {
      block.walk { node in
        if node.kind.hasPrefix("code") { unexplained -= marks(in: node.literal.utf8) }
      }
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
