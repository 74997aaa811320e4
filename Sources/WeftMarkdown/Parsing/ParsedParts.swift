/// Parts of a text that have been parsed together. They share their link definitions and nothing else.
/// Their nodes are valid for as long as this lives.
struct ParsedParts {
  /// A rule comes before each part. It ends any list or quote, so that the part starts afresh.
  private static let rule = Array("***\n".utf8)

  private let tree: SyntaxTree
  /// The blocks of each part.
  private(set) var blocks: [[SyntaxNode]] = []
  /// How many lines cmark-gfm has counted before the last part.
  private(set) var linesBeforeLast = 0

  /// Each part but the last has to end with a whole line, and outside any fence.
  init(_ parts: [[UInt8]]) {
    var text: [UInt8] = []
    var ruleLines: [Int] = []
    for index in parts.indices {
      linesBeforeLast += 1 + (index == 0 ? 0 : parts[index - 1].startsOfWholeLines.count)
      ruleLines.append(linesBeforeLast)
      text += Self.rule + parts[index]
    }
    tree = text.withUnsafeBufferPointer(SyntaxTree.init(parsing:))
    for block in tree.root.children {
      if blocks.count < parts.count, block.firstLine == ruleLines[blocks.count] {
        blocks.append([])
      } else {
        blocks[blocks.count - 1].append(block)
      }
    }
  }
}

extension [UInt8] {
  /// Where each line starts that has a line end.
  var startsOfWholeLines: [Int] {
    var starts: [Int] = []
    var start = 0
    for index in indices where self[index] == 0x0A || self[index] == 0x0D {
      let endsCRLF = self[index] == 0x0A && index > 0 && self[index - 1] == 0x0D
      if !endsCRLF { starts.append(start) }
      start = index + 1
    }
    return starts
  }
}
