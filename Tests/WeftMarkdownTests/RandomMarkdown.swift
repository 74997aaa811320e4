import RandomTrees

/// Makes texts out of pieces of Markdown, many of which are unfinished or affect their neighbours.
struct RandomMarkdown {
  private static let lineStarts = [
    "", "", "", "", "", "# ", "### ", "#", "> ", "> > ", "- ", "- ", "* ", "  - ", "1. ", "7) ",
    "- [ ] ", "- [x] ", "  ", "    ", "\t", "\u{FEFF}",
  ]
  private static let wholeLines = [
    "", "", "", "", "", "", "---", "===", "```", "```swift x", "~~~", "<div>", "<!-- note -->",
    "| a | b |\n|:--|--:|", "a | b\n:-: | -", "| 1 | *2* |", "| 1 |", "x[1:]: y",
  ]
  private static let phrases = [
    "warp", "weft and woof", "größer", "布", "🧵", " ", " ", " ", "*", "**", "_", "~~", "`", "\\",
    "  ",
    "*soft*", "**bold**", "~~gone~~", "`a < b`", "&amp;", "&copy;", "\"", "<b>", "[", "]", "!", "|",
    "[text](/a?b=c&d \"It's\")", "[x](</ä ö>)", "![alt *text*](/i.png)", "[name]",
    " <https://example.com/x> ", " www.example.com ", "[<https://a.example>](/b)",
  ]
  /// Some of these match each other, in spite of their case, spaces or lines.
  private static let labels = [
    "name", "NAME", "a b", "A  b", "a\nb", "a\n> b", "ab", "größe", "GRÖSSE", "a|b", "a\\|b",
    "a\\]b", "`c`", "+", "-",
  ]

  private var generator: SeededGenerator

  init(seed: Int) {
    generator = SeededGenerator(seed: seed)
  }

  mutating func text() -> String {
    let lineEnd = generator.pick(["\n", "\n", "\n", "\r\n", "\r"])
    var lines = (0..<Int.random(in: 1...24, using: &generator)).map { _ in line() }
    if generator.below(4) == 0 {
      lines.insert("\n[name]: /defined", at: Int.random(in: 0...lines.count, using: &generator))
    }
    return lines.joined(separator: "\n").replacing("\n", with: lineEnd)
  }

  /// Returns a text in which every other line uses or defines a link.
  mutating func textWithDefinitions() -> String {
    let lines = (0..<Int.random(in: 4...30, using: &generator)).map { number in
      guard generator.below(2) == 0 else { return line() }
      let label = "[\(generator.pick(Self.labels))]"
      let definition = "\(label):\(generator.pick([" ", "\n"]))/\(number)"
      return generator.pick(["", "\n", "\n", "\n", "\n> ", "\n- "])
        + generator.pick([
          label, "!\(label)", "[text]\(label)", "| \(label) |\n|-|", definition, definition,
          "\(definition) 'Title'", "\(definition)\n'Two\nlines'",
        ])
    }
    return lines.joined(separator: "\n").replacing("\n", with: generator.pick(["\n", "\r\n"]))
  }

  /// Cuts a text anywhere between two scalars, even in the middle of a CRLF.
  mutating func tokens(of text: String) -> [String] {
    var rest = text.unicodeScalars[...]
    var tokens: [String] = []
    while !rest.isEmpty {
      let token = rest.prefix(Int.random(in: 1...12, using: &generator))
      tokens.append(String(token))
      rest = rest[token.endIndex...]
    }
    return tokens
  }

  private mutating func line() -> String {
    if generator.below(5) < 2 { return generator.pick(Self.wholeLines) }
    let count = Int.random(in: 0...5, using: &generator)
    return generator.pick(Self.lineStarts)
      + (0..<count).map { _ in generator.pick(Self.phrases) }.joined()
  }
}
