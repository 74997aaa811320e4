import Testing
import WeftTesting

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Holds a value for a control to edit, and prints it.
struct Editing<Value, Content: View>: View {
  @State private var value: Value
  private let content: (Binding<Value>) -> Content

  init(_ value: Value, @ViewBuilder content: @escaping (Binding<Value>) -> Content) {
    _value = State(initialValue: value)
    self.content = content
  }

  var body: some View {
    content($value)
    output { String(describing: value) }
  }
}

extension TestPage {
  var printed: String { get throws { try find("output").text } }
}

@Suite struct FieldControlTests {
  @Test func aTextFieldShowsItsMessageInsideItsOwnElement() async throws {
    let page = try await TestPage {
      Editing("") {
        TextField("E-mail", text: $0.validated(.email), prompt: Text("you@example.com"))
          .textContentType(.emailAddress)
      }
    }
    let field = try page.find(.label("E-mail"))
    #expect([field["type"], field["placeholder"]] == ["email", "you@example.com"])
    try await page.type("ada", into: .label("E-mail"))
    try await page.blur()
    #expect(try page.find(".weft-field > .weft-message")["id"] == field["aria-describedby"])

    try await page.type(" ada@example.com ", into: .label("E-mail"))
    #expect(try page.printed == "ada@example.com")
    #expect(try page.findAll(".weft-message").isEmpty)
  }

  @Test func anOptionalNumberTakesBlankAndRefusesWhatIsOutOfRange() async throws {
    let page = try await TestPage { Editing(Int?(1)) { TextField("Age", value: $0, in: 0...120) } }
    for (text, value) in [(" 36", "Optional(36)"), ("121", "Optional(36)"), ("", "nil")] {
      try await page.type(text, into: .label("Age"))
      #expect(try page.printed == value)
    }
  }

  @Test func aPasswordStaysMaskedAndIsNotSentBack() async throws {
    let page = try await TestPage {
      Editing("") { SecureField("Password", text: $0).textContentType(.emailAddress) }
    }
    try await page.type("secret", into: .label("Password"))
    #expect(try page.printed == "secret")
    #expect(try page.find("input[type=password]")["value"] == nil)
  }

  @Test func aControlWithoutATitleIsTheOutermostElement() async throws {
    let page = try await TestPage { Editing("") { TextEditor(text: $0) } }
    #expect(page.html.hasPrefix("<textarea"))
    try await page.type("one\ntwo", into: "textarea")
    #expect(try page.printed == "one two")
  }

  @Test func aSliderKeepsToItsBoundsAndStepsByItsType() async throws {
    let page = try await TestPage {
      Editing(5) { Slider("Volume", value: $0, in: 0...11) }
      Slider("Mix", value: .constant(Float(0.5)))
      Slider("Pan", value: .constant(0.5), step: 0.25)
    }
    #expect(try page.findAll(.role("slider")).map { $0["step"] } == ["1", "any", "0.25"])
    for text in ["11", "12"] { try await page.type(text, into: .label("Volume")) }
    #expect(try page.printed == "11")
  }

  @Test func datePickersShareADateAndKeepToTheirBounds() async throws {
    let start = Date(timeIntervalSince1970: 0)
    let page = try await TestPage {
      Editing(start) {
        DatePicker("Day", selection: $0, in: start..., displayedComponents: .date)
        DatePicker("Time", selection: $0, displayedComponents: .hourAndMinute)
        DatePicker("Both", selection: $0)
      }.environment(\.timeZone, .gmt)
    }
    try await page.type("2030-01-31", into: .label("Day"))
    try await page.type("09:30", into: .label("Time"))
    try await page.type("1969-12-01", into: .label("Day"))
    #expect(try page.find(.label("Both")).value == "2030-01-31T09:30")
  }

  @Test func progressIsClampedAndUnknownWithoutATotal() async throws {
    let page = try await TestPage {
      ProgressView("Upload", value: 1.0, total: 4)
      ProgressView(value: 7.0)
      ProgressView("Waiting", value: 0.0, total: 0)
    }
    #expect(try page.find(.role("progressbar", name: "Upload"))["value"] == "0.25")
    #expect(try page.find(.role("progressbar", name: "Progress"))["value"] == "1.0")
    #expect(try page.find(.role("progressbar", name: "Waiting")).classes.contains("weft-spinner"))
  }
}
