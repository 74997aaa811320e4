import Weft

struct LayoutPages: Routes {
  var routes: some Routes {
    Page("/layout") {
      div {
        StackCases()
        FrameCases()
        FlexCases()
        ListCases()
        ShapeCases()
        TextCases()
      }
    }
    Page("/layout/centred") { Welcome() }
    Page("/layout/window") {
      VStack(spacing: 0) {
        block("top", 100, 50)
        ScrollView { block("long", 100, 5000) }.named("middle")
        block("bottom", 100, 30)
      }
      .safeAreaPadding()
    }
    Page("/layout/split") {
      VStack(spacing: 0) {
        block("top", 100, 50)
        HStack(spacing: 0) {
          longList("master").frame(maxWidth: 300, maxHeight: .infinity)
          longList("detail").padding(10).frame(maxHeight: .infinity)
        }
        block("bottom", 100, 30)
      }
    }
    EmbeddedFile("/layout/wide.svg", bytes: widePicture.utf8)
  }
}

private let widePicture = """
  <svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"><circle r="300"/></svg>
  """

extension View {
  fileprivate func named(_ name: String) -> some View { attributes(.data("name", name)) }
}

private func block(_ name: String, _ width: Double, _ height: Double) -> some View {
  Color.blue.named(name).frame(width: width, height: height)
}

/// Offers 300 by 100 pixels, from the top left corner.
private func stage(_ name: String, @ViewBuilder content: () -> some View) -> some View {
  let content = content()
  return VStack(alignment: .leading, spacing: 0) { content }
    .attributes(.id(name))
    .frame(width: 300, height: 100, alignment: .topLeading)
}

private struct StackCases: View {
  var body: some View {
    stage("row") {
      HStack {
        block("a", 20, 20)
        block("b", 30, 40)
      }.named("stack")
    }
    stage("column") {
      VStack(alignment: .trailing, spacing: 2) {
        block("a", 20, 20)
        block("b", 30, 40)
      }
    }
    stage("layers") {
      ZStack(alignment: .bottomTrailing) {
        block("a", 50, 50)
        block("b", 10, 10)
      }
    }
    stage("spacer") {
      VStack {
        HStack {
          block("a", 20, 20)
          Spacer()
          block("b", 20, 20)
        }
        .background(.fill).padding(10)
      }.named("outer")
    }
    stage("shares") {
      HStack(spacing: 0) {
        Color.red.named("a")
        Spacer()
        block("b", 100, 10)
        Color.red.named("c")
      }
    }
    stage("contained") {
      HStack { VStack { Color.red.named("a") }.frame(width: 40, height: 30) }.named("outer")
    }
    stage("dividers") {
      HStack(spacing: 0) {
        block("a", 20, 20)
        Divider().named("upright")
        Divider().named("padded").padding(4)
      }.named("stack")
      Divider().named("level")
    }
    stage("badge") {
      block("a", 50, 50).overlay(alignment: .topTrailing) { block("b", 10, 10).offset(x: 5, y: -5) }
      block("c", 40, 20).background { Capsule().named("d") }
    }
    stage("scroll") {
      HStack(spacing: 0) {
        block("a", 50, 20)
        ScrollView(.horizontal) { block("wide", 900, 20) }.named("view")
      }
    }
  }
}

private struct FrameCases: View {
  var body: some View {
    stage("order") {
      block("a", 20, 20).padding(5).background(.red).padding(10)
      block("b", 20, 20)
    }
    stage("block") {
      VStack(alignment: .leading, spacing: 0) {
        block("a", 20, 20)
        block("b", 100, 20)
      }
      .frame(maxWidth: .infinity, maxHeight: .infinity)
    }
    stage("corner") {
      HStack { block("a", 20, 20) }.frame(width: 100, height: 60, alignment: .bottomTrailing)
    }
    stage("limits") {
      Color.red.named("a").frame(maxWidth: 120, maxHeight: 10).frame(maxWidth: .infinity)
      Color.red.named("b").frame(width: .percent(50), height: .percent(20))
      div().named("c").frame(minWidth: 70, minHeight: 15)
    }
    stage("ratio") {
      Color.red.named("a").aspectRatio(6)
      Color.red.named("b").aspectRatio(2).frame(height: 20)
    }
    stage("images") {
      HStack(alignment: .top, spacing: 0) {
        Image("/layout/wide.svg", label: "Fit").scaledToFit().named("a").frame(width: 80)
        Image("/layout/wide.svg", label: "Fill").scaledToFill().named("b")
          .frame(width: 40, height: 40)
        Image(decorative: "/layout/wide.svg").scaledToFit().named("c")
      }
    }
    stage("unsound") {
      Color.red.named("a").frame(width: Double.nan, height: 10).padding(-.infinity).opacity(.nan)
    }
  }
}

private struct FlexCases: View {
  var body: some View {
    stage("grow") {
      HStack(spacing: 0) {
        block("a", 10, 10).flex(grow: 1, basis: 0)
        block("b", 10, 10).flex(grow: 2, basis: 0)
      }
      .frame(maxWidth: .infinity)
      HStack(spacing: 0) {
        block("c", 200, 10).flex(shrink: 1)
        block("d", 200, 10)
      }
      .frame(maxWidth: .infinity)
    }
    stage("wrap") {
      HStack {
        block("a", 140, 10)
        block("b", 140, 10)
        block("c", 140, 10)
      }
      .flexWrap().gap(horizontal: 4, vertical: 6)
    }
    stage("element") {
      div {
        block("a", 10, 10)
        block("b", 10, 10).alignSelf(.start).margin(.leading, 7)
      }
      .flexDirection(.columnReverse).justifyContent(.spaceBetween).alignItems(.end)
      .frame(width: 100, height: 100)
    }
    stage("absolute") {
      block("a", 10, 10).absolutePosition(bottom: 5, trailing: .percent(10))
      Color.red.named("b").frame(height: 10).margin(.horizontal, 20)
    }
  }
}

private func longList(_ name: String) -> some View {
  List(0..<20) { Text("Row \($0)") }.named(name)
}

private struct ListCases: View {
  private struct Row: Identifiable {
    let id: Int
  }

  var body: some View {
    stage("wrapped") {
      longList("a").padding(5).background(.surface).cornerRadius(4).frame(height: 50)
      longList("b").overlay { Text("Over") }.frame(height: 50)
    }
    stage("kinds") {
      Feed(FeedItems(["a"])) { Text($0) }.named("a").padding(5).frame(height: 50)
      Table((0..<20).map(Row.init)) { TableColumn("Number", value: \.id) }.named("b")
        .cornerRadius(4).frame(height: 50)
    }
    stage("stacked") {
      VStack(spacing: 0) {
        block("a", 300, 20)
        HStack { longList("b").padding(5) }
      }
      .background(.fill).frame(height: 100)
    }
    stage("chart") {
      VStack(alignment: .leading, spacing: 0) {
        block("a", 20, 20)
        VStack { Chart { BarMark(x: .value("x", "a"), y: .value("y", 1)) }.named("b") }
      }
      .frame(height: 100)
    }
    stage("unbounded") {
      ScrollView { Chart { BarMark(x: .value("x", "a"), y: .value("y", 1)) }.named("a") }
        .frame(height: 100)
    }
    stage("tall") { Feed(FeedItems(["a"])) { Text($0) }.named("a").padding(5).frame(height: 400) }
  }
}

private struct Wedge: Shape {
  func path(in rect: Rect) -> Path {
    Path { $0.addLines([.zero, Point(x: rect.maxX, y: 0), Point(x: rect.maxX, y: rect.maxY)]) }
  }
}

private struct ShapeCases: View {
  var body: some View {
    stage("circle") { Circle().frame(width: 300, height: 100) }
    stage("dot") { Circle().frame(width: 30) }
    stage("capsule") { Capsule() }
    stage("ellipse") { Ellipse() }
    stage("rounded") { RoundedRectangle(cornerRadius: 20).strokeBorder(lineWidth: 10) }
    stage("custom") { Wedge().stroke(lineWidth: 4) }
    stage("path") { Path(Rect(x: 10, y: 20, width: 30, height: 40)) }
  }
}

private struct TextCases: View {
  var body: some View {
    stage("lines") { Text("one\ntwo").named("a") }
    stage("centred") { (Text("a") + Text("b").bold()).frame(width: 200, height: 80) }
    stage("squeezed") {
      HStack {
        Text("Price").named("a")
        Text(String(repeating: "word ", count: 15) + String(repeating: "x", count: 60)).named("b")
      }
    }
    stage("weight") { VStack { Text("a").font(.caption).named("a") }.bold() }
    stage("colours") {
      HStack {
        ForEach(
          [
            Color.red, .orange, .yellow, .green, .mint, .teal, .cyan, .blue, .indigo, .purple,
            .pink, .brown, .gray, .primary, .secondary, .accentColor,
          ], id: \.css
        ) { Text("a").foregroundStyle($0).named("ink") }
        ForEach([Color.background, .surface, .fill, .onAccent], id: \.css) {
          Text("a").foregroundStyle($0).named("paper")
        }
      }
    }
  }
}

/// A whole app with no CSS of its own.
private struct Welcome: View {
  @State var count = 0

  var body: some View {
    VStack(spacing: 16) {
      Text("Welcome").accessibilityHeading(.h1)
      Text("You have clicked \(count) times.").foregroundStyle(.secondary)
      HStack {
        Button("Add") { count += 1 }
        Link("Layout cases", destination: "/layout")
      }
    }
    .named("card")
    .padding(32)
    .background(.surface)
    .cornerRadius(16)
    .shadow(radius: 12, y: 4)
  }
}
