import WeftLibC

/// Parses a text that grows at its end, without parsing again the blocks that are settled.
///
/// A block is settled once the first line of the next one is whole. What follows the settled blocks
/// is the tail. Only link definitions reach further, so a settled block is parsed again when the tail
/// changes a definition that it uses, or needs one that it holds.
final class StreamingParser {
  /// A stretch of the settled text, which is usually one block.
  private struct Section: Hashable {
    let bytes: Range<Int>
    let blocks: Range<Int>
  }

  private struct Target: Equatable {
    let url: String
    let title: String
  }

  /// Blocks are kept in groups of this many, so that a render skips settled ones a group at a time.
  private static let groupSize = 32
  private static let byteOrderMark = "\u{FEFF}".utf8

  private var source = ""
  private var images = MarkdownImages.local
  private var groups: [[MarkdownNode]] = []
  private var settledBlocks = 0
  private var settledBytes = 0
  /// The sections that may use a label, and those that may define it, by the label's key.
  private var users: [String: Set<Section>] = [:]
  private var definers: [String: Set<Section>] = [:]
  /// Where the labels lead that the tail defines.
  private var targets: [LinkLabel: Target] = [:]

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
    users = [:]
    definers = [:]
  }

  private func continuesSource(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    source.withUTF8 { bytes.begins(with: $0) }
  }

  /// Replaces the blocks that may have changed. Returns false if a section no longer has as many
  /// blocks as it had, which the limit on the cells of tables can cause.
  private func parseTail(of bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    if settledBytes == 0, bytes.starts(with: Self.byteOrderMark) {
      settledBytes = Self.byteOrderMark.count
    }
    let tail = Array(bytes[settledBytes...])
    let labels = LinkLabel.all(in: bytes[settledBytes...])
    let changed = updateTargets(of: labels.filter(\.mayDefine), in: tail)
    let stale = Self.sections(for: changed, in: users)
    let used = labels.union(stale.flatMap { LinkLabel.all(in: bytes[$0.bytes]) })
    // Of two definitions the first counts, so the sections keep their order.
    let sections = stale.union(Self.sections(for: used, in: definers))
      .sorted { $0.bytes.lowerBound < $1.bytes.lowerBound }

    let parsed = parse(sections.map { Array(bytes[$0.bytes]) } + [tail])
    defer { withExtendedLifetime(parsed) {} }
    guard parsed.blocks.dropLast().map(\.count) == sections.map(\.blocks.count) else {
      return false
    }
    let builder = NodeBuilder(images: images)
    for (section, blocks) in zip(sections, parsed.blocks) where stale.contains(section) {
      for (index, block) in zip(section.blocks, blocks) {
        groups[index / Self.groupSize][index % Self.groupSize] = builder.block(for: block)
      }
    }
    let blocks = parsed.blocks[sections.count]
    replaceUnsettled(with: blocks.map(builder.block))
    let lines = blocks.map { $0.firstLine - parsed.linesBeforeLast }
    settle(blocksAtLines: lines, of: tail, in: bytes)
    return true
  }

  private func parse(_ parts: [[UInt8]]) -> ParsedParts {
    parsedBytes += parts.joined().count
    return ParsedParts(parts)
  }

  private static func sections(for labels: Set<LinkLabel>, in index: [String: Set<Section>])
    -> Set<Section>
  {
    index.isEmpty ? [] : Set(Set(labels.map(\.key)).flatMap { index[$0] ?? [] })
  }

  /// Asks cmark-gfm where the tail makes the labels lead, and returns those that may have changed.
  private func updateTargets(of labels: Set<LinkLabel>, in tail: [UInt8]) -> Set<LinkLabel> {
    let old = targets
    targets = [:]
    let asked = Array(labels).filter { $0.reference != nil }
    if !asked.isEmpty {
      let parsed = parse([asked.flatMap { $0.reference ?? [] }, tail])
      defer { withExtendedLifetime(parsed) {} }
      for (label, paragraph) in zip(asked, parsed.blocks[0]) {
        guard let link = paragraph.children.first, link.kind == "link" else { continue }
        targets[label] = Target(url: link.url, title: link.title)
      }
    }
    return labels.filter { $0.reference == nil || targets[$0] != old[$0] }
  }

  private func replaceUnsettled(with blocks: [MarkdownNode]) {
    let (wholeGroups, rest) = settledBlocks.quotientAndRemainder(dividingBy: Self.groupSize)
    let open = (rest == 0 ? [] : Array(groups[wholeGroups].prefix(rest))) + blocks
    groups.removeSubrange(wholeGroups...)
    for start in stride(from: 0, to: open.count, by: Self.groupSize) {
      groups.append(Array(open[start...].prefix(Self.groupSize)))
    }
  }

  /// Settles what comes before each block whose first line is whole. Lines count from 1 in the tail.
  private func settle(
    blocksAtLines lines: [Int], of tail: [UInt8], in bytes: UnsafeBufferPointer<UInt8>
  ) {
    let lineStarts = tail.startsOfWholeLines
    let firstByte = settledBytes
    let firstBlock = settledBlocks
    for (index, line) in lines.enumerated() where line > 1 && line <= lineStarts.count {
      // A table that splits a paragraph takes that paragraph's first line for its own.
      guard index == 0 || lines[index - 1] > 0 else { continue }
      let section = Section(
        bytes: settledBytes..<firstByte + lineStarts[line - 1],
        blocks: settledBlocks..<firstBlock + index)
      for label in LinkLabel.all(in: bytes[section.bytes]) {
        let key = label.key
        users[key, default: []].insert(section)
        if label.mayDefine, targets[label] != nil || label.reference == nil {
          definers[key, default: []].insert(section)
        }
      }
      settledBytes = section.bytes.upperBound
      settledBlocks = section.blocks.upperBound
    }
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// Does what `starts(with:)` does, at the speed of `memcmp`.
  fileprivate func begins(with start: Self) -> Bool {
    guard let first = start.baseAddress, let baseAddress else { return start.isEmpty }
    return count >= start.count && memcmp(baseAddress, first, start.count) == 0
  }
}
