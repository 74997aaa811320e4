import Testing
import WeftTesting

@Suite struct MarkupTests {
  @Test func classesAndStylesMergeAndOtherAttributesReplace() throws {
    let view = div(
      .class("a"), .id("x"), .class("b", if: false), .style("color", "red"),
      .attribute("CLASS", "c"),
      .style("top", nil), .style("left", "0"), .id("y"), .hidden(false))
    #expect(
      try view.attributes([.class("d")]).renderHTML()
        == #"<div class="a c d" id="y" style="color: red; left: 0"></div>"#)
  }

  @Test func anElementWithMoreAttributesCanStillListen() throws {
    let view = button(.class("a")).attributes(.class("b"), .id("x")).on(.click) {}
    #expect(try view.renderHTML() == #"<button class="a b" id="x"></button>"#)
  }

  @Test func markupIsRenderedInTheEnvironmentThatIsGiven() throws {
    struct Zone: View {
      @Environment(\.timeZone) var zone
      var body: some View { "\(zone.secondsFromGMT())" }
    }
    #expect(try Zone().renderHTML { $0.timeZone = .init(secondsFromGMT: 3600)! } == "3600")
  }

  @Test func textStaysText() throws {
    let text = #"</p><script>&"'"#
    #expect(
      try p(.title(text)) { text }.renderHTML()
        == #"<p title="&lt;/p&gt;&lt;script&gt;&amp;&quot;'">&lt;/p&gt;&lt;script&gt;&amp;"'</p>"#)
    #expect(try textarea { "</textarea>" }.renderHTML() == "<textarea>&lt;/textarea&gt;</textarea>")
    #expect(
      try b(.style("color", #"red; top: 0\;"#)).renderHTML()
        == #"<b style="color: red\3b  top: 0\3b "></b>"#)
  }

  @Test func aSemicolonCannotHideInsideACharacter() throws {
    let html = try b(.style("color", "red\u{600};top:0;\u{301}")).renderHTML()
    #expect(!html.utf8.contains(UInt8(ascii: ";")))
  }

  @Test func textCannotEndAScriptOrAStyleSheet() throws {
    #expect(
      try script { #"a < b && "</script><!--""# }.renderHTML()
        == #"<script>a < b && "\u003c/script>\u003c!--"</script>"#)
    let split = style {
      "a > b {} <"
      "/style>"
    }
    #expect(try split.renderHTML() == #"<style>a > b {} \3c /style></style>"#)
    #expect(
      try svg { SVG.style { "<img>" } }.renderHTML() == "<svg><style>&lt;img&gt;</style></svg>")
  }

  @Test(arguments: ["javascript:alert(1)", " \u{1}JaVa\tScript:alert(1)", "java\nscript:x"])
  func scriptURLsAreBlocked(url: String) throws {
    #expect(try a(.href(url)).renderHTML() == #"<a href="about:blank#blocked"></a>"#)
    #expect(try a(.attribute("HREF", url)).renderHTML() == #"<a href="about:blank#blocked"></a>"#)
  }

  @Test(arguments: ["onclick", "a b", "x>", "", "srcdoc", "data-weft-html"])
  func anUnsafeAttributeNameIsLeftOutAndReported(name: String) throws {
    var messages: [String] = []
    #expect(
      try p(.attribute(name, "x")).renderHTML(diagnose: { messages.append("\($0)") }) == "<p></p>")
    #expect(messages.count == 1 && messages[0].contains(name.debugDescription))
  }

  @Test func genericElementsTakeAnyValidName() throws {
    #expect(
      try element("my-chart", .attribute("kind", "bar")) { "x" }.renderHTML()
        == #"<my-chart kind="bar">x</my-chart>"#)
    #expect(try element("img src=x").renderHTML(diagnose: { _ in }) == "<span></span>")
  }

  @Test func rawMarkupNeedsItsUnsafeType() throws {
    #expect(
      try UnsafeHTML("<b>x</b>", in: p, .class("c")).renderHTML() == #"<p class="c"><b>x</b></p>"#)
  }

  @Test func whatAParserWouldChangeIsWrittenToSurvive() throws {
    #expect(try pre { "\na\r\0" }.renderHTML() == "<pre>\n\na&#13;\u{FFFD}</pre>")
    #expect(
      try input(.type(.checkbox), .checked()).on(.change) {}.renderHTML()
        == #"<input type="checkbox" checked="">"#)
  }
}
