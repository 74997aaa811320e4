import Weft

struct Tally: View {
  let id: String
  @State private var count = 0

  var body: some View {
    button(.id(id)) { "\(id)=\(count)" }.on(.click) { count += 1 }
  }
}

/// Content that changes with each click on `#next`.
struct Stepper<Content: View>: View {
  @ViewBuilder let content: (Int) -> Content
  @State private var step = 0

  var body: some View {
    content(step)
    button(.id("next")) { "Step \(step)" }.on(.click) { step += 1 }
  }
}

struct Rows: View {
  var body: some View {
    Stepper { step in
      div(.id("rows")) {
        if step > 0 { i { "first" } }
        ForEach(step..<step + 3) { Tally(id: "r\($0)") }
      }
    }
  }
}

struct Blur: View {
  @State private var isEditing = true
  @State private var blurs = 0

  var body: some View {
    if isEditing {
      input().on(.blur) { blurs += 1 }.on(.change) { blurs += 1 }
        .on(.keyDown(.escape)) { isEditing = false }
    }
    output { "\(blurs)" }
    Tally(id: "tally")
  }
}

struct Texts: View {
  var body: some View {
    Stepper { step in
      let (empty, lead) = (step == 0 ? "" : "E", "\n\(step)")
      p(.id("adjacent")) {
        empty
        "a😀"
        "\(step)"
        empty
        b { empty }
        empty
      }
      empty
      pre { lead }
      textarea {
        lead
        empty
        "!"
      }
      p(.id("controls"), .title("\r\n\0\(step)")) {
        "\r\n\0"
        "\(step)"
      }
      select {
        option {
          "n"
          "\(step)"
        }
      }
      style {
        "/* </style>\r\n */"
        "#adjacent { z-index: \(step) }"
      }
      noscript { p { "No script" } }
      UnsafeHTML("<i>raw</i> \(step)", in: p, .id("raw"))
    }
  }
}

struct Nesting: View {
  let kind: String

  var body: some View {
    input()
    switch kind {
    case "tr-in-table": table { tr { td { Tally(id: "tally") } } }
    case "div-in-p": p { div { Tally(id: "tally") } }
    case "div-in-tbody": table { tbody { div { Tally(id: "tally") } } }
    default: a { a { Tally(id: "tally") } }
    }
  }
}

struct Namespaces: View {
  private struct Link: View {
    var body: some View { a(.attribute("xlink:href", "#x")) { title { "t" } } }
  }

  var body: some View {
    Stepper { step in
      div(.id("first")) { content(isShown: true) }
      div(.id("patched")) { content(isShown: step > 0) }
    }
  }

  @ViewBuilder private func content(isShown: Bool) -> some View {
    svg {
      if isShown {
        Link()
        SVG.linearGradient()
      }
      SVG.foreignObject { if isShown { Link() } }
    }
    template { if isShown { p { Link() } } }
    if isShown {
      math { element("mi") { b { "x" } } }
      svg(.attribute("viewBox", "0 0 2 2")) { SVG.use(.attribute("xlink:href", "#y")) }
      template { tr { td() } }
    }
  }
}

struct Nest: View {
  let levels: Int

  var body: some View {
    if levels > 0 { div { div { div { Nest(levels: levels - 1) } } } } else { Tally(id: "tally") }
  }
}

struct Slips: View {
  private struct Restless: View {
    @State private var count = 0

    var body: some View { EmptyView().onChange(of: count, initial: true) { count += 1 } }
  }

  var body: some View {
    ForEach(["twin", "twin"], id: \.self) { name in p { name } }
    Restless()
    Tally(id: "tally")
  }
}
