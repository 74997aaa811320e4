import Testing
import WeftTesting

private struct Line: Shape {
  func path(in rect: Rect) -> Path { Path(rect) }
}

private struct Flipping<Content: View>: View {
  @ViewBuilder let content: (Bool) -> Content
  @State var isOn = false

  var body: some View {
    button { "Flip" }.on(.click) { isOn.toggle() }
    content(isOn)
  }
}

/// Expects the change of a value to reach the page, with no element built again.
private func expectUpdateInPlace(
  sourceLocation: SourceLocation = #_sourceLocation,
  @ViewBuilder of content: @escaping (Bool) -> some View
) async throws {
  let page = try await TestPage { Flipping(content: content) }
  try await page.click(button: "Flip")
  let others = page.patches.filter { if case .setAttribute = $0 { false } else { true } }
  #expect(!page.patches.isEmpty && others.isEmpty, sourceLocation: sourceLocation)
}

@Suite struct ChangingValueTests {
  @Test func frames() async throws {
    try await expectUpdateInPlace { on in
      let length: Length? = on ? 40 : nil
      let alignment: Alignment = on ? .bottomTrailing : .topLeading
      VStack(alignment: .leading) {}.frame(maxWidth: .infinity, alignment: alignment)
      HStack(alignment: .top) {}.frame(height: 9, alignment: alignment)
      ZStack(alignment: alignment) {}.frame(width: 9, height: 9, alignment: .topLeading)
      VStack(alignment: on ? .leading : .center, spacing: on ? 1 : nil) {}.frame(width: 9)
      Text("a").frame(height: 20).frame(height: length)
      Text("a").frame(width: length).frame(width: on ? Length.infinity : 9)
      Text("a").frame(minWidth: length).frame(maxWidth: length, maxHeight: length)
      Text("a").aspectRatio(on ? 2 : .nan, contentMode: on ? .fill : .fit)
        .frame(width: length, height: 9)
      Line().frame(width: length, height: 9)
    }
  }

  @Test func spacing() async throws {
    try await expectUpdateInPlace { on in
      Text("a").padding(.top).padding(on ? .top : .bottom)
      Text("a").padding(on ? .all : [], on ? 1 : nil)
      Text("a").padding(.top).safeAreaPadding(on ? .top : [])
      Text("a").margin(on ? .horizontal : [])
      p().flex(grow: on ? 1 : 0, basis: on ? 9 : nil).alignSelf(on ? .end : .start)
      p().absolutePosition(top: on ? 1 : nil)
      p().flexDirection(on ? .row : .column).flexWrap(on ? .wrap : .noWrap).gap(on ? 1 : 0)
      p().justifyContent(on ? .end : .start).alignItems(on ? .end : .start)
        .alignContent(on ? .end : .start)
    }
  }

  @Test func paint() async throws {
    try await expectUpdateInPlace { on in
      let (color, number): (Color, Double) = on ? (.red, 1) : (.clear, 0)
      p().background(color).border(color, width: number).cornerRadius(number)
      p().shadow(color: color, radius: number).opacity(number).offset(x: number)
      p().background(color, in: RoundedRectangle(cornerRadius: number))
      p().overlay(alignment: on ? .top : .center) { color }
      Circle().stroke(color, style: StrokeStyle(lineWidth: number, dash: on ? [1] : []))
      Capsule().strokeBorder(on ? color : nil, lineWidth: number)
      Image(decorative: "/a.png").aspectRatio(contentMode: on ? .fit : .fill)
    }
  }

  @Test func textAndAttributes() async throws {
    try await expectUpdateInPlace { on in
      Text("a").bold(on)
      Text("a").italic(on).underline(on).strikethrough(on)
      Text("a").font(on ? .title : .system(size: 9, design: .monospaced))
      p().bold(on)
      p().italic(on).fontWeight(on ? .bold : .regular).font(on ? .title : .body)
      p().tint(on ? .red : .accentColor).multilineTextAlignment(on ? .center : .leading)
      p().foregroundStyle(on ? .red : .primary).accessibilityHidden(on)
      div().attributes(.aria("label", on ? "a" : nil))
      List {}.listStyle(on ? .plain : .grouped)
    }
  }
}
