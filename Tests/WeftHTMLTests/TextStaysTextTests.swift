import Testing
import WeftTesting

private let awkward = [
  "<img src=x onerror=alert(1)>", "\" onclick=\"x", "' onclick='x", "&lt;&amp", "<", "<!--", "]]>",
  "</script><b>", "</STYLE ><b>", "</textarea></title></noscript></select><b>",
  "<\u{338}b>\"\u{301}",
  "<?b>", "a\r\n\0\u{1B}[2J", "\\", "\\</script>",
]

private let scriptURLs = [
  "javascript:alert(1)", "JaVaScRiPt:x", " \u{1}javascript:x", "java\tscr\nipt\r:x",
  "javascript:\u{301}x",
]

/// A place in a page that a visitor's text can get to.
struct Place: CustomTestStringConvertible, Sendable {
  let testDescription: String
  /// Whether a parser ends the text here only at `</` or `<!`.
  let isRaw: Bool
  let view: @Sendable (String) -> AnyView

  init(_ name: String, isRaw: Bool = false, _ view: @escaping @Sendable (String) -> some View) {
    (testDescription, self.isRaw, self.view) = (name, isRaw, { AnyView(view($0)) })
  }

  static let forText = [
    Place("element") { text in p { text } },
    Place("attributes") { p(.title($0), .class($0), .data("a", $0), .attribute("b", $0)) },
    Place("attribute name") { p(.attribute($0), .aria($0, "x")).on(.custom($0)) {} },
    Place("URL") { a(.href($0)) },
    Place("inline style") { p(.style("--a", $0), .style($0, "red")) },
    Place("font") { Text("a").font(.custom($0, size: 9)) },
    Place("textarea") { text in textarea { text } },
    Place("iframe") { text in iframe { text } },
    Place("title") { p().navigationTitle($0) },
    Place("SVG title") { text in svg { SVG.title { text } } },
    Place("head") { text in p().head { meta(.content(text)) } },
    Place("script", isRaw: true) { text in script { text } },
    Place("style", isRaw: true) { text in style { text } },
    Place("script in the head", isRaw: true) { text in p().head { script { text } } },
    Place("style after a script in it", isRaw: true) { text in
      style {
        script()
        text
      }
    },
    Place("style in SVG") { text in svg { SVG.style { text } } },
    Place("style in a client's SVG") { text in
      svg { SVG.g { SVG.style { text } }.clientOwned() }.key(text)
    },
    Place("style in a select") { text in select { style { text } } },
    Place("style in MathML") { text in
      element("math") { element("mi") { element("mglyph") { style { text } } } }
    },
    Place("style in noscript") { text in noscript { style { text } } },
  ]

  static let forURLs =
    ["HREF", "src", "action", "formAction", "xlink:href", "data", "poster", "to", "from", "by"]
    .map { name in Place(name) { SVG.a(.attribute(name, $0)) } } + [
      Place("Link") { Link("a", destination: $0) },
      Place("Image") { Image(decorative: $0) },
      Place("form") { form(.action($0)) },
      Place("stylesheet") { p().stylesheet($0) },
      Place("animation") { SVG.animate(.attribute("values", "/a;\($0)")) },
      Place("refresh") { meta(.content("0; URL = '\($0)'")) },
      Place("short refresh") { meta(.attribute("content", "0,\($0)")) },
      Place("client action") { p().on(.click, .setAttribute("href", to: $0)) },
      Place("property") { element("my-link").property("href", Address(rawValue: $0)) },
    ]

  private struct Address: RawRepresentable, Encodable {
    let rawValue: String
  }
}

/// Shows the next of some texts at each click.
private struct Slides: View {
  let place: Place
  let texts: [String]
  @State var index = 0

  var body: some View {
    button { "Next" }.on(.click) { index += 1 }
    main { place.view(texts[index]) }
  }
}

@Suite struct TextStaysTextTests {
  private func document(_ place: Place, _ text: String) throws -> String {
    try place.view(text).renderDocument(diagnose: { _ in })
  }

  @Test(arguments: Place.forText) func noTextAddsATagOrAnAttribute(in place: Place) throws {
    /// The tags, with the names of their attributes.
    func tags(_ text: String) throws -> [String] {
      let opener = place.isRaw ? #/<[\/!][^>]*>?/# : #/<[\/!?A-Za-z][^>]*>?/#
      return try document(place, text).matches(of: opener.matchingSemantics(.unicodeScalar)).map {
        String($0.output).replacing(#/="[^"]*"/#.matchingSemantics(.unicodeScalar), with: "")
      }
    }
    let expected = try tags("a b")
    for text in awkward { #expect(try tags(text) == expected, "\(text.debugDescription)") }
  }

  @Test(arguments: Place.forURLs) func noURLRunsAScriptAfterAPatch(in place: Place) async throws {
    let page = try await TestPage { Slides(place: place, texts: ["/fine"] + scriptURLs) }
    #expect((page.head + page.html).contains("/fine"))
    for url in scriptURLs {
      try await page.click("button")
      #expect((page.head + page.html).contains("blank#blocked"), "\(url.debugDescription)")
    }
  }

  @Test(
    arguments: Place.forURLs.filter { !["client action", "property"].contains($0.testDescription) })
  func noURLRunsAScriptOnFirstPaint(in place: Place) throws {
    for url in scriptURLs { #expect(try document(place, url).contains("about:blank#blocked")) }
  }

  @Test(arguments: scriptURLs) func noRedirectRunsAScript(url: String) async throws {
    let page = try await TestPage { button { "Go" }.on(.click) { throw Redirect(to: url) } }
    try await page.click("button")
    let scheme = (page.externalURL ?? "").lowercased().unicodeScalars.filter { $0 > " " }
    #expect(!scheme.starts(with: "javascript:".unicodeScalars))
  }

  @Test func textThatOnlyMentionsJavaScriptStays() throws {
    let html = try meta(.content("10 JavaScript: tips"), .title("javascript: a guide")).renderHTML()
    #expect(html == #"<meta content="10 JavaScript: tips" title="javascript: a guide">"#)
  }

  @Test(arguments: [
    ("calc(2 * (1px + 3%))", "calc(2 * (1px + 3%))"), (#"'A b', "c""#, #"'A b', "c""#),
    ("[a] 1fr / 2", "[a] 1fr / 2"), (#"'\e9'"#, #"'\e9'"#), ("a;b", #"a\3b b"#),
    ("a{}top:0", #"a\7b \7d top:0"#), ("a/*", #"a/\2a "#), ("a\\", #"a\5c "#), ("'a", "'a'"),
    ("f([", "f([])"), ("a)", #"a\29 "#), ("'a\n'", #"'a\a '"#), (#"'a\'"#, #"'a\27 '"#),
    (#"url(a"b)c"("#, #"url(a"b\29 c"())"#),
  ])
  func aStyleValueEndsWhereItShould(value: String, expected: String) async throws {
    let page = try await TestPage { p(.style("--a", value), .style("top", "0")) }
    #expect(try page.find("p")["style"] == "--a: \(expected); top: 0")
  }
}
