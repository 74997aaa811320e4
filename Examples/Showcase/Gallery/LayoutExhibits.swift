import Weft

/// Text, stacks, shapes and the modifiers that style them.
struct LayoutExhibits: View {
  var body: some View {
    TextExhibit()
    StackExhibit()
    ColorExhibit()
    ShapeExhibit()
    FlexExhibit()
    StyleExhibit()
  }
}

private struct TextExhibit: View {
  var body: some View {
    Exhibit("Text and links") {
      VStack(alignment: .leading, spacing: 4) {
        Text("Warp and weft").font(.largeTitle)
        Text("Two sets of threads, one cloth").font(.system(size: 20, design: .serif).italic())
        Text("PLAIN · TWILL · SATIN").font(.caption.monospaced()).foregroundStyle(.secondary)
      }
      Text("Runs add up: ") + Text("bold").bold() + Text(", ") + Text("italic").italic()
        + Text(", ") + Text("struck out").strikethrough() + Text(" and ")
        + Text("in colour").foregroundStyle(.pink) + Text(".\nA line break shows.")
      Link("Back to the demos", destination: "/")
    }
  }
}

private struct StackExhibit: View {
  var body: some View {
    Exhibit("Stacks and images") {
      HStack(spacing: 12) {
        ZStack {
          Circle().fill(.teal)
          Text("MQ").font(.headline).foregroundStyle(.onAccent)
        }
        .frame(width: 48, height: 48)
        .overlay(alignment: .bottomTrailing) {
          Circle().fill(.green).stroke(.surface, lineWidth: 2)
            .frame(width: 14, height: 14)
            .accessibilityLabel("Online")
        }
        VStack(alignment: .leading, spacing: 0) {
          Text("Mira Quillon").font(.headline)
          Text("Weaving workshop").font(.subheadline).foregroundStyle(.secondary)
        }
        Spacer()
        Image("/logo.svg", label: "Weft").scaledToFit().frame(width: 32, height: 32)
      }
      Divider()
      HStack {
        statistic("128", "Patterns")
        Divider()
        statistic("2,406", "Followers")
        Divider()
        statistic("31", "Looms")
      }
    }
  }

  private func statistic(_ value: String, _ name: String) -> some View {
    VStack(spacing: 0) {
      Text(value).font(.title2).monospacedDigit()
      Text(name).font(.footnote).foregroundStyle(.secondary)
    }
    .frame(maxWidth: .infinity)
  }
}

private struct ColorExhibit: View {
  private let colors: KeyValuePairs<String, Color> = [
    "red": .red, "orange": .orange, "yellow": .yellow, "green": .green, "mint": .mint,
    "teal": .teal, "cyan": .cyan, "blue": .blue, "indigo": .indigo, "purple": .purple,
    "pink": .pink, "brown": .brown, "gray": .gray,
  ]

  var body: some View {
    Exhibit("Colours in a scroll view") {
      ScrollView(.horizontal) {
        HStack(spacing: 12) {
          ForEach(colors, id: \.key) { name, color in
            VStack(spacing: 4) {
              color.frame(width: 64, height: 48).cornerRadius(10)
              Text(name).font(.footnote).foregroundStyle(color)
            }
          }
        }
        .padding(.bottom, 8)
      }
      .accessibilityLabel("Named colours")
    }
  }
}

private struct ShapeExhibit: View {
  var body: some View {
    Exhibit("Shapes") {
      HStack(spacing: 12) {
        Rectangle().fill(.indigo)
        RoundedRectangle(cornerRadius: 12).fill(.blue.opacity(0.15)).strokeBorder(
          .blue, lineWidth: 2)
        Circle().fill(.pink).frame(width: 48)
        Ellipse().stroke(.teal, style: StrokeStyle(lineWidth: 2, lineCap: .round, dash: [4, 6]))
        Capsule().fill(.purple).frame(height: 28)
        Star().fill(.orange).frame(width: 48, height: 48)
      }
      .frame(height: 48)
      Wave().stroke(.accentColor, style: StrokeStyle(lineWidth: 3, lineCap: .round))
        .frame(height: 48)
        .accessibilityLabel("A wavy thread")
    }
  }
}

private struct Star: Shape {
  func path(in rect: Rect) -> Path {
    let corners = (0..<10).map { index in
      Point(x: 0, y: index.isMultiple(of: 2) ? -0.5 : -0.22)
        .applying(Transform2D(rotationAngle: .degrees(Double(index) * 36)))
    }
    let center = Transform2D(translationX: rect.midX, y: rect.midY)
    return Path { $0.addLines(corners) }.applying(center.scaledBy(x: rect.width, y: rect.height))
  }
}

private struct Wave: Shape {
  func path(in rect: Rect) -> Path {
    Path { path in
      let step = rect.width / 8
      path.move(to: Point(x: 0, y: rect.midY))
      for index in 1...8 {
        let x = Double(index) * step
        let crest = Point(x: x - step / 2, y: index.isMultiple(of: 2) ? rect.maxY : rect.minY)
        path.addQuadCurve(to: Point(x: x, y: rect.midY), control: crest)
      }
    }
  }
}

private struct FlexExhibit: View {
  private let fibres = ["Wool", "Linen", "Cotton", "Silk", "Hemp", "Alpaca", "Cashmere", "Jute"]

  var body: some View {
    Exhibit("Flexbox") {
      HStack {
        ForEach(fibres, id: \.self) { fibre in
          Text(fibre).font(.subheadline)
            .padding(.horizontal, 12)
            .padding(.vertical, 4)
            .background(.fill, in: Capsule())
        }
      }
      .flexWrap()
      VStack {
        HStack {
          Tile("grow 1").flex(grow: 1, basis: 0)
          Tile("grow 2").flex(grow: 2, basis: 0)
          Tile("25%").frame(width: .percent(25))
        }
        HStack {
          ForEach(["first", "second", "third"], id: \.self) { Tile($0).frame(width: 80) }
        }
        .flexDirection(.rowReverse)
        .justifyContent(.spaceBetween)
        .frame(maxWidth: .infinity)
        ZStack {
          Color.fill.cornerRadius(8)
          Text("aspect ratio 4:1").font(.footnote).foregroundStyle(.secondary)
          Tile("absolute").absolutePosition(top: 6, trailing: 6)
        }
        .aspectRatio(4)
      }
    }
  }
}

private struct Tile: View {
  let title: String

  init(_ title: String) {
    self.title = title
  }

  var body: some View {
    Text(title).font(.footnote).foregroundStyle(.onAccent)
      .padding(.horizontal, 10)
      .frame(maxWidth: .infinity, minHeight: 28)
      .background(.accentColor, in: RoundedRectangle(cornerRadius: 6))
  }
}

private struct StyleExhibit: View {
  var body: some View {
    Exhibit("Backgrounds, borders and shadows") {
      HStack(spacing: 16) {
        sample("Tinted").foregroundStyle(.green).background(.green.opacity(0.08)).cornerRadius(12)
        sample("Bordered").border(.accentColor, width: 2).cornerRadius(12)
        sample("Raised").background(.background).cornerRadius(12).shadow(radius: 5, y: 3)
        sample("Faded").background(.fill).cornerRadius(12).opacity(0.7)
      }
      .flexWrap()
      Text("Order matters: this padding lies between two backgrounds.")
        .font(.subheadline)
        .multilineTextAlignment(.center)
        .padding(12)
        .frame(maxWidth: .infinity)
        .background(.surface, in: RoundedRectangle(cornerRadius: 8))
        .padding(6)
        .background(.fill, in: RoundedRectangle(cornerRadius: 14))
    }
  }

  private func sample(_ title: String) -> some View {
    Text(title).font(.headline).frame(minWidth: 120, maxWidth: .infinity, minHeight: 64)
  }
}
