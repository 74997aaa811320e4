import Testing

@testable import WeftMarkdown
@testable import WeftTesting

@Suite struct StreamingTests {
  @Test(arguments: 0..<10)
  func aWholeTextIsWhatCMarkRenders(batch: Int) async throws {
    for seed in batch * 20..<batch * 20 + 20 {
      var random = RandomMarkdown(seed: seed)
      let text = seed % 4 == 0 ? random.textWithDefinitions() : random.text()
      let page = try await TestPage { Markdown(text, images: .all) }
      try #require(
        try page.tokens == ReferenceHTML.expected(for: text), "\(text.debugDescription)")
    }
  }

  @Test(arguments: 0..<20)
  func aStreamedTextIsWhatCMarkRendersAtEveryStep(seed: Int) async throws {
    var random = RandomMarkdown(seed: 1000 + seed)
    let page = try await TestPage { Stream() }
    var text = ""
    for token in random.tokens(of: random.text()) {
      text += token
      try await page.append(token)
      try #require(
        try page.tokens == ReferenceHTML.expected(for: text), "\(text.debugDescription)")
    }
  }

  /// This needs no page, so it can try many more texts.
  @Test(arguments: 0..<10)
  func parsingInStepsEqualsParsingAtOnce(batch: Int) throws {
    for seed in batch * 30..<batch * 30 + 30 {
      var random = RandomMarkdown(seed: 2000 + seed)
      let parser = StreamingParser()
      let whole = seed % 2 == 0 ? random.textWithDefinitions() : random.text()
      var text = ""
      for token in random.tokens(of: whole) {
        text += token
        try #require(
          parser.parse(text, images: .all) == StreamingParser().parse(text, images: .all),
          "\(text.debugDescription)")
      }
    }
  }

  @Test func aTextThatIsEditedOrGetsOtherRulesIsParsedAgain() {
    let parser = StreamingParser()
    let long = (0..<100).map { "![\($0)](/a.png)\n\n" }.joined()
    let steps: [(String, MarkdownImages)] = [
      (long, .local), (long + "more", .local), (long + "more", .never), ("# " + long, .never),
      ("short", .never), ("", .never),
    ]
    for (text, images) in steps {
      #expect(parser.parse(text, images: images) == StreamingParser().parse(text, images: images))
    }
  }

  @Test(arguments: ["", "[guide]: /guide\n\n", "- A\n\n  [guide]: /guide\n\n"])
  func aTokenParsesOnlyTheLastBlocks(after opening: String) {
    func bytesParsed(afterSections count: Int) -> Int {
      let parser = StreamingParser()
      var text = opening + String(repeating: Self.section, count: count)
      _ = parser.parse(text, images: .local)
      let before = parser.parsedBytes
      for token in Self.tokens {
        text += token
        _ = parser.parse(text, images: .local)
      }
      return parser.parsedBytes - before
    }
    #expect(bytesParsed(afterSections: 200) == bytesParsed(afterSections: 1))
  }

  @Test func aLinkDefinitionParsesOnlyTheBlocksThatItChanges() {
    func bytesParsed(betweenSections count: Int) -> Int {
      let parser = StreamingParser()
      // Each section uses the first definition, which is whole by the time that the second arrives.
      var text = "See [2].\n\n" + String(repeating: "See [1].\n\n" + Self.section, count: count)
      text += "Sources\n\n[1]: /one\n"
      _ = parser.parse(text, images: .local)
      let before = parser.parsedBytes
      for token in ["[2]", ": ", "/tw", "o \"T", "wo\"", "\n"] {
        text += token
        #expect(parser.parse(text, images: .local) == StreamingParser().parse(text, images: .local))
      }
      return parser.parsedBytes - before
    }
    #expect(bytesParsed(betweenSections: 50) == bytesParsed(betweenSections: 1))
  }

  @Test func aTokenCostsFewBytesHoweverLongTheTextIs() async throws {
    let page = try await TestPage { Stream(text: String(repeating: Self.section, count: 30)) }
    var sizes: [Int] = []
    for token in Self.tokens { sizes.append(try await page.append(token)) }
    let mean = sizes.reduce(0, +) / sizes.count
    print("Markdown: \(mean) bytes for a token of 4 characters, and at most \(sizes.max() ?? 0)")
    #expect((10..<60).contains(mean))
  }

  @Test(arguments: [
    ("", [" and", " **bo", "ld*", "*", " [a", "](/b", ")", " ht", "tps://exa", "mple.com"]),
    ("```\n", ["\nmore", "\n", "`", "`", "`", "\n"]),
  ])
  func whatCameBeforeIsNotSentAgain(opening: String, tokens: [String]) async throws {
    let page = try await TestPage { Stream(text: opening + String(repeating: "word ", count: 70)) }
    for token in tokens { #expect(try await page.append(token) < 300, "\(token)") }
  }

  private static let section = """
    ## A heading

    Linen is made from **flax**, and it is one of the oldest cloths. It dries fast, stands away \
    from the skin, and gets softer with every wash. See [the guide](/guide) for `more`.

    - Wash it warm, and with little soap
    - [ ] Dry it flat, away from the sun

    | Fabric | Weight |
    |---|--:|
    | Linen | 150 g |

    ```python
    for row in rows[1:]:
        for cell in [
        ]: print(row)
    ```


    """

  private static var tokens: [String] {
    let characters = Array(section)
    return stride(from: 0, to: characters.count, by: 4).map { String(characters[$0...].prefix(4)) }
  }
}

private struct Stream: View {
  @State var text = ""

  var body: some View {
    div(.id("source")).on(.custom("token", detail: String.self)) { text += $0 }
    Markdown(text, images: .all)
  }
}

extension TestPage {
  fileprivate var tokens: [String] {
    get throws { ReferenceHTML.tokens(of: try find(".weft-markdown").html) }
  }

  /// Appends a token to the text of a ``Stream``, and returns how many bytes the server sent.
  @discardableResult
  fileprivate func append(_ token: String) async throws -> Int {
    link.hold(.frames)
    try await send(custom: "token", detail: token, to: "#source")
    let bytes = link.inFlight[.frames]?.joined().count ?? 0
    try await releaseLink()
    return bytes
  }
}
