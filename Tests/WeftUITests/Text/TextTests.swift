import Testing
import WeftTesting

@Suite struct TextTests {
  @Test func textStaysText() throws {
    #expect(try Text("<b>").renderHTML() == #"<span class="weft-text">&lt;b&gt;</span>"#)
  }

  @Test func aSumKeepsTheStyleOfEachRun() throws {
    let inner = (Text("a").foregroundStyle(.white) + Text("b")).foregroundStyle(.black)
    let sum = (inner + Text("c").underline()).italic()
    #expect(sum.string == "abc")
    #expect(
      try sum.renderHTML() == #"<span class="weft-text" style="font-style: italic"><span>"#
        + #"<span style="color: #000; color: #fff">a</span><span style="color: #000">b</span>"#
        + #"<span class="weft-underline">c</span></span></span>"#)
  }

  @Test func aHeadingIsAHeadingElement() throws {
    #expect(
      try Text("a").accessibilityHeading(.h3).renderHTML() == #"<h3 class="weft-text">a</h3>"#)
  }

  @Test func aChangeOfRunsLeavesTheNeighboursAlone() async throws {
    struct Highlight: View {
      @State var isOn = false

      var body: some View {
        isOn ? Text("a") + Text("b").bold() : Text("plain")
        button { "Neighbour" }.on(.click) { isOn.toggle() }
      }
    }
    let page = try await TestPage { Highlight() }
    try await page.click(button: "Neighbour")
    #expect(page.text.hasPrefix("ab"))
    #expect(!"\(page.patches)".contains("Neighbour"))
  }

  @Test func aFontNameCannotLeaveItsQuotes() throws {
    let html = try Text("a").font(.custom("x\"; color: red\n", size: 32)).renderHTML()
    #expect(html.contains("font-size: 2rem"))
    #expect(html.contains("font-family: &quot;x color: red&quot;, var(--weft-font)"))
  }

  @Test func linksAndImagesBlockScripts() throws {
    #expect(try Link("a", destination: "javascript:x").renderHTML().contains("about:blank#blocked"))
    #expect(try Image("javascript:x", label: "a").renderHTML().contains("about:blank#blocked"))
  }

  @Test func anImageAlwaysHasAnAlternative() throws {
    #expect(try Image("/a.png", label: "Ada").renderHTML().contains(#"alt="Ada""#))
    #expect(try Image(decorative: "/a.png").renderHTML().contains(#"alt="""#))
  }

  @Test func colourComponentsAreClamped() {
    #expect(Color(red: 2, green: .nan, blue: 0.5, opacity: 0.25).css == "rgb(255 0 128 / 0.25)")
    #expect(Color(hex: 0x4F46D6).css == "rgb(79 70 214)")
    #expect(Color.black.opacity(.infinity).css == "color-mix(in srgb, #000 100%, transparent)")
  }
}
