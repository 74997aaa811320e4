import Testing
import WeftTesting

private func styling(_ layer: Styling.Layer, _ property: String, _ value: String) -> Styling {
  Styling(layer, [.style(property, value)])
}

private struct Fixed: View, Equatable {
  var body: some View {
    b { i() }
    if true { "text" }
  }
}

@Suite struct StylingTests {
  let padding = styling(.padding, "padding", "1px")
  let paint = styling(.paint, "color", "red")

  @Test func modifiersInTheOrderOfABoxShareTheElement() throws {
    let html = try p().styled(padding).styled(paint).renderHTML()
    #expect(html == #"<p style="padding: 1px; color: red"></p>"#)
  }

  @Test func anInnerLayerAroundAnOuterOneTakesAWrapper() throws {
    let placement = styling(.placement, "margin", "2px")
    let html = try Group {
      p { "a" }.styled(placement).styled(paint).styled(padding)
      hr()
    }.renderHTML()
    #expect(
      html == #"<span class="weft-box" style="padding: 1px; margin: 2px">"#
        + #"<p style="color: red">a</p></span><hr>"#)
  }

  @Test func aModifierReachesEachOutermostElementOfAViewThatIsSkipped() async throws {
    struct Parent: View {
      @State var width = 1

      var body: some View {
        Fixed().styled(styling(.size, "width", "\(width)px"))
        button { "Grow" }.on(.click) { width += 1 }
      }
    }
    let page = try await TestPage { Parent() }
    try await page.click(button: "Grow")
    #expect(page.html.hasPrefix(#"<b style="width: 2px"><i></i></b><span style="width: 2px">text"#))
    #expect(page.patches.count == 2)
  }
}
