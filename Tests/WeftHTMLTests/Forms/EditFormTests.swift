import Testing
import WeftTesting

private struct Span: Equatable {
  var start = 1
  var end = 5
  var ratio = 1.0
}

private struct SpanForm: View {
  @State var span = Span()
  @State var saves = 0
  @State var isOpen = true
  @Uploads var files
  var then: () throws -> Void = {}

  var body: some View {
    button { "Load" }.on(.click) { span = Span(start: 7, end: 9) }
    button { "Spoil" }.on(.click) { span.ratio = .nan }
    dialog {
      form {
        input(.id("start")).bind($span.start)
        input(.id("end")).bind($span.end, in: span.start...)
        fieldset(.disabled()) { input().bind(Binding.constant("").validated(.required)) }
        input(.id("file")).upload(to: $files)
        button(.type(.button)) { "Extend" }.on(.click) { span.end += 1 }
        button(.type(.reset)) { "Reset" }
        button(.attribute("formmethod", "dialog")) { "Cancel" }
        button { "Save" }
      }
      .bind($span) { _ in
        saves += 1 + 10 * files.compactMap(\.file).count
        try then()
      }
    }
    .presented($isOpen)
    output { "\(saves)" }
  }
}

private struct Site: App {
  var routes: some Routes {
    Page("/:next") { request in
      let next = try request.parameter("next")
      return SpanForm(then: {
        throw Redirect(to: next == "in" ? "/slow/page" : "https://example.org")
      })
    }
    Page("/slow/page") { request in
      try await request.environment.clock.sleep(for: .seconds(1))
      return "Arrived"
    }
  }
}

extension TestPage {
  fileprivate var saves: String { get throws { try find("output").text } }
  fileprivate var isChanged: Bool { get throws { try !findAll("[data-weft-changed]").isEmpty } }
}

@Suite struct EditFormTests {
  @Test func aModelThatDoesNotEqualItselfIsSaved() async throws {
    let page = try await TestPage { SpanForm() }
    for name in ["Spoil", "Save"] { try await page.click(button: name) }
    #expect(try page.saves == "1")
  }

  @Test func boundsHoldWhenTheyMove() async throws {
    let page = try await TestPage { SpanForm() }
    try await page.type("8", into: "#start")
    try await page.click(button: "Save")
    #expect(try page.messages == ["The minimum is 8."])
    try await page.type("3", into: "#end")
    try await page.type("2", into: "#start")
    try await page.click(button: "Save")
    #expect(try page.saves == "1")
    #expect(try page.find("#end").value == "3")
  }

  @Test func aRecordThatTheAppLoadsIsWhatAResetGoesBackTo() async throws {
    let page = try await TestPage { SpanForm() }
    try await page.click(button: "Load")
    #expect(try !page.isChanged)
    try await page.click(button: "Extend")
    #expect(try page.isChanged)
    try await page.click(button: "Reset")
    #expect(try page.findAll("#start, #end").map(\.value) == ["7", "9"])
  }

  @Test func aDialogsCancelButtonSavesNothing() async throws {
    let page = try await TestPage { SpanForm() }
    try await page.click(button: "Cancel")
    #expect(try page.find("dialog")["open"] == nil)
    #expect(try page.saves == "0")
  }

  @Test(arguments: [true, false])
  func aSubmitWaitsForItsUploads(arrives: Bool) async throws {
    let page = try await TestPage { SpanForm() }
    try await page.upload(TestFile(name: "a.txt", text: "warp"), to: "#file", pausingAt: 0.5)
    #expect(try page.isChanged)
    try await page.click(button: "Save")
    #expect(try page.find("form").isPending)
    if arrives { try await page.resumeUploads() } else { try await page.interruptUploads() }
    #expect(try page.saves == (arrives ? "11" : "0"))
    #expect(try !page.find("form").isPending)
  }

  @Test(arguments: ["/in", "/out"])
  func aSubmitThatRedirectsIsSavedAndRunsOnce(url: String) async throws {
    let page = try await TestPage(Site(), at: url)
    for name in ["Extend", "Save", "Save"] { try await page.click(button: name) }
    #expect(try page.saves == "1")
    #expect(try !page.isChanged)
    try await page.advanceClock(by: .seconds(5))
    if url == "/in" {
      #expect(page.text == "Arrived")
    } else {
      try await page.click(button: "Save")
      #expect(try page.saves == "2")
    }
  }
}
