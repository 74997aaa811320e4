import Testing
import WeftTesting

extension View {
  fileprivate var wrapperCount: Int {
    get throws { try renderHTML().ranges(of: #"<span class="weft-box"#).count }
  }
}

@Suite struct ModifierTests {
  let text = Text("a")

  @Test func modifiersInOrderShareAnElement() throws {
    let card =
      text
      .padding(.horizontal).padding(.vertical, 4)
      .frame(maxWidth: .infinity, alignment: .leading)
      .background(.surface).border(.separator).cornerRadius(8)
      .shadow(radius: 4).opacity(0.5).font(.body).margin(4)
    #expect(try card.wrapperCount == 0)
  }

  @Test func anotherOrderTakesAWrapper() throws {
    #expect(try text.background(.red).padding().wrapperCount == 1)
    #expect(try text.frame(width: 1).frame(maxWidth: .infinity).wrapperCount == 1)
    #expect(try text.opacity(0.5).background(.red).wrapperCount == 1)
    #expect(try text.clipShape(Circle()).shadow(radius: 1).wrapperCount == 1)
  }

  @Test func paddingsAddUp() throws {
    let padded = text.padding().padding(.top, 2)
    #expect(try padded.wrapperCount == 0)
    #expect(try padded.renderHTML().contains("calc(16px + 2px)"))
  }

  @Test func aFrameWrapsAStackAcrossItsAxis() throws {
    let stack = VStack(alignment: .leading) { text }
    #expect(try stack.frame(width: 9).wrapperCount == 1)
    #expect(try stack.frame(height: 9).wrapperCount == 0)
  }

  @Test func sizesMayBeLiteralsVariablesOrPercentages() throws {
    let side = try #require(Double("12.5"))
    #expect(
      try p().frame(width: side, height: 3).renderHTML().contains("width: 12.5px; height: 3px"))
    #expect(try p().frame(minWidth: .percent(50)).renderHTML().contains("min-width: 50%"))
    #expect(
      try p().frame(maxWidth: side > 1 ? 8 : .infinity).renderHTML().contains("max-width: 8px"))
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, 1e300, -1e-300])
  func anyNumberMakesValidCSS(_ number: Double) throws {
    let html = try HStack(spacing: number) {
      Spacer(minLength: number)
      RoundedRectangle(cornerRadius: number).strokeBorder(lineWidth: number)
      Path { path in
        path.addArc(
          center: .zero, radius: number, startAngle: .zero, endAngle: .radians(number),
          clockwise: true)
      }
    }
    .font(.system(size: number)).padding(number).frame(width: number, height: number)
    .aspectRatio(number).border(.red, width: number).shadow(radius: number, x: number)
    .opacity(number).flex(grow: number, basis: .percent(number)).margin(number)
    .absolutePosition(top: Length(number)).renderHTML()
    #expect(!html.contains(/nan|inf|\de[+-]/))
  }

  @Test func attributesReachTheElementInsideItsWrappers() throws {
    let html = try text.background(.red).padding().attributes(.id("x")).renderHTML()
    #expect(html.contains(#"<span class="weft-text" id="x""#))
  }

  @Test func aLabelComesWithARoleThatAllowsIt() throws {
    #expect(try HStack {}.accessibilityLabel("a").renderHTML().contains(#"role="group""#))
    #expect(try Circle().accessibilityLabel("a").renderHTML().contains(#"role="img""#))
    #expect(try nav().accessibilityLabel("a").renderHTML() == #"<nav aria-label="a"></nav>"#)
  }

  @Test func aRendererCanReadAnyStack() throws {
    let stack: any StandardStack = HStack(spacing: 3) { "a" }
    #expect(stack.axis == .horizontal && stack.spacing == 3)
    #expect(try stack.content.renderHTML() == "a")
  }
}
