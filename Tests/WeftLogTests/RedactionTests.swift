import Testing

@testable import WeftTesting

private let secret = "hunter2"

/// Shows `content` for a text, and for a switch that a button flips.
private struct Stage<Content: View>: View {
  @State var text = ""
  @State var isOn = false
  @ViewBuilder let content: (Binding<String>, Bool) -> Content

  var body: some View {
    content($text, isOn)
    button { "Flip" }.on(.click) { isOn.toggle() }
  }
}

private func field(_ text: Binding<String>, isShown: Bool, name: String? = "pin") -> some View {
  input(.type(isShown ? .text : .password), .attribute("name", name), .value(text.wrappedValue))
    .on(.input) { text.wrappedValue = $0.value }
}

@Suite struct RedactionTests {
  /// Checks that the log reads back and that the secret is nowhere in it, and returns its text.
  @discardableResult
  private func cleanLog(
    of page: TestPage, sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> String {
    let bytes = try page.log.bytes
    _ = try PatchLog(parsing: bytes, name: "log")
    let text = String(decoding: bytes, as: UTF8.self)
    #expect(!text.contains(secret), sourceLocation: sourceLocation)
    #expect(text.contains("[redacted:"), sourceLocation: sourceLocation)
    return text
  }

  @Test(arguments: [
    HTMLAttribute.type(.password), .attribute("type", "PassWord"), .sensitive(),
    .attribute("autocomplete", "new-password"),
  ])
  func eventsOnAFieldAndAboveIt(mark: HTMLAttribute) async throws {
    var received = ""
    let page = try await TestPage {
      form {
        input(.name("user"), .value("ada"))
        input(.id("it"), .name("pin"), mark).on(.input) {}.on(.change) {}.on(.keyDown) {}
      }
      .on(.input) {}.on(.change) {}.on(.keyUp) {}
      .on(.submit) { received = $0["pin"] ?? "" }
    }
    try await page.press("§", modifiers: .shift, in: "#it")
    try await page.type(secret, into: "#it")
    try await page.press(.enter, in: "#it")
    let log = try cleanLog(of: page)
    #expect(received == secret)
    #expect(!log.contains("§") && !log.contains("shift"))
    #expect(log.contains(#""keydown","Enter""#))
    #expect(log.contains(#""submit","user","ada","pin","[redacted:pin]""#))
  }

  @Test func valuesThatTheServerEchoes() async throws {
    let page = try await TestPage {
      Stage { text, _ in
        field(text, isShown: false)
        div(.sensitive()) {
          textarea(.id("note")) { text.wrappedValue }
          textarea { if !text.wrappedValue.isEmpty { text.wrappedValue } }
        }
      }
    }
    try await page.type(secret, into: "input")
    try cleanLog(of: page)
    #expect(try page.log.page().find("#note").value == "[redacted:note]")
    try await page.type("", into: "input")
    #expect(try page.log.page().find("input").value == "")
  }

  @Test func firstPaintAndLaterMounts() async throws {
    let page = try await TestPage {
      Stage { _, isOn in
        ForEach(0..<(isOn ? 6 : 3), id: \.self) { row in
          p(.title("row \(row / 2)")) {
            ForEach(0..<row, id: \.self) { _ in "·" }
            input(
              .name("f\(row)"), .sensitive(row != 1), .value(row == 1 ? "open" : "\(secret)\(row)")
            )
            .on(.input) {}
            textarea(.sensitive()) { "\(secret)\(row)" }
          }
        }
      }
    }
    try await page.click(button: "Flip")
    try cleanLog(of: page)
    #expect(
      try page.log.page().findAll("input").map(\.value)
        == (0..<6).map { $0 == 1 ? "open" : "[redacted:f\($0)]" })
  }

  @Test(arguments: ["pin", nil], [false, true])
  func showingThePassword(name: String?, remounts: Bool) async throws {
    let page = try await TestPage {
      Stage { text, isOn in
        if remounts && isOn {
          field(text, isShown: true, name: name)
        } else {
          field(text, isShown: isOn, name: name)
        }
      }
    }
    try await page.type(secret, into: "input")
    try await page.click(button: "Flip")
    try await page.type(secret + "a", into: "input")

    page.link.hold(.frames)
    try await page.type(secret + "b", into: "input")
    page.link.dropHeldFrames()
    try await page.releaseLink()
    try await page.type(secret + "c", into: "input")
    #expect(page.patches.contains(.reset))
    try await page.type(secret + "d", into: "input")
    try cleanLog(of: page)
  }

  @Test(arguments: ["cc-number", "section-a billing cc-csc", "one-time-code", "Current-Password"])
  func aSecretByItsAutocompleteAndItsCopies(purpose: String) async throws {
    let page = try await TestPage {
      Stage { text, isOn in
        input(.attribute("autocomplete", purpose)).bind(text)
        if isOn { p(.data("copy", text.wrappedValue)) { "Yours is \(text.wrappedValue)." } }
      }
    }
    try await page.type(secret, into: "input")
    try await page.click(button: "Flip")
    #expect(page.text.contains("Yours is \(secret)."))
    try cleanLog(of: page)
  }

  @Test func aSwitchThatShowsThePasswordInAnotherField() async throws {
    let page = try await TestPage {
      Stage { text, isOn in
        if isOn { TextField("Password", text: text) } else { SecureField("Password", text: text) }
      }
    }
    try await page.type(secret, into: "input")
    try await page.click(button: "Flip")
    #expect(try page.find("input").value == secret)
    try await page.type(secret + "!", into: "input")
    try await page.click(button: "Flip")
    #expect(try page.find("input").value == secret + "!")
    #expect(!page.html.contains(secret))
    try cleanLog(of: page)
  }

  @Test func aStoredPasswordIsNeverInTheMarkup() async throws {
    let page = try await TestPage {
      Stage { _, isOn in
        SecureField("Password", text: .constant(secret)).key(isOn)
        input(.type(.password), .value(secret))
      }
    }
    #expect(!page.html.contains(secret))
    try await page.click(button: "Flip")
    #expect(!page.html.contains(secret))
    #expect(try !SecureField("Password", text: .constant(secret)).renderHTML().contains(secret))
  }

  @Test func aValueThatComesJustBeforeItsMark() async throws {
    let page = try await TestPage {
      Stage { _, isOn in
        input(.value(isOn ? secret : ""), .attribute("autocomplete", isOn ? "cc-csc" : "off"))
      }
    }
    try await page.click(button: "Flip")
    try cleanLog(of: page)
  }

  @Test func eventsFromAFieldThatTheServerHasRemoved() async throws {
    let page = try await TestPage {
      Stage { text, isOn in
        form { if !isOn { field(text, isShown: false) } }.on(.input) {}.on(.submit) {}
      }
    }
    page.link.hold(.frames)
    try await page.click(button: "Flip")
    try await page.type(secret, into: "input")
    try await page.submit("form")
    try cleanLog(of: page)
  }

  @Test func whatThePageCannotSeeIntoIsRedactedToo() async throws {
    let page = try await TestPage {
      form(.id("raw")) {
        input(.name("user"))
        UnsafeHTML("<input type=PASSWORD name=pw>")
      }.on(.submit) {}
      div(.sensitive()) {
        element("card-field").on(.custom("card", detail: String.self)) {}
        p(.attribute("contenteditable")).on(.keyDown) {}
      }
    }
    try await page.send(custom: "card", detail: "SECRET", to: "card-field")
    try await page.press("§", in: "p")
    page.client.post("submit", values: ["user", "ann", "pw", "SECRET"], to: 1)
    try await page.settle()
    let text = String(decoding: try page.log.bytes, as: UTF8.self)
    #expect(!text.contains("SECRET") && !text.contains("§"))
    #expect(text.contains(#""user","ann","pw","[redacted:pw]""#))
  }

  @Test func aListenerIsPlainAgainOnceTheClientHasSeenItsSecretGo() async throws {
    struct Gate: View {
      @State var isIn = false
      var body: some View {
        div {
          if !isIn { input(.type(.password)) }
          hr().on(.click) { isIn = true }
        }.on(.keyDown) {}
      }
    }
    let page = try await TestPage { Gate() }
    page.link.hold(.frames)
    try await page.click("hr")
    try await page.press("§", in: "input")
    try await page.releaseLink()
    try await page.press("¶", in: "hr")
    let text = String(decoding: try page.log.bytes, as: UTF8.self)
    #expect(!text.contains("§") && text.contains("¶"))
  }
}
