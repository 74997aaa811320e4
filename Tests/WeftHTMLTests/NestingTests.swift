import Testing
import WeftTesting

private struct Inner<Content: View>: View {
  @ViewBuilder let body: Content
}

@Suite struct NestingTests {
  private func complaints(@ViewBuilder _ content: () -> some View) throws -> [String] {
    var messages: [String] = []
    _ = try content().renderHTML(diagnose: { messages.append(String("\($0)".prefix { $0 != "," })) }
    )
    return messages
  }

  @Test func illegalNestingNamesTheView() throws {
    #expect(try complaints { table { Inner { tr() } } } == ["Inner puts <tr> in <table>"])
    #expect(try complaints { p { b { Inner { div() } } } } == ["Inner puts <div> in <p>"])
    #expect(
      try complaints { Inner { table { tbody { div() } } } } == ["Inner puts <div> in <tbody>"])
    #expect(try complaints { Inner { a { span { a() } } } } == ["Inner puts <a> in <a>"])
    #expect(try complaints { Inner { div { td() } } } == ["Inner puts <td> in <div>"])
    #expect(try complaints { Inner { table { "text" } } } == ["Inner puts text in <table>"])
  }

  @Test func legalNestingIsNotReported() throws {
    let messages = try complaints {
      table { tbody { ForEach(0..<2) { _ in tr { td { p { a { button { div() } } } } } } } }
      template { tr() }
      p { svg { SVG.foreignObject { p() } } }
    }
    #expect(messages == [])
  }
}
