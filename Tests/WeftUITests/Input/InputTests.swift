import Foundation
import Testing
import WeftTesting

@Suite struct InputTests {
  private struct Order: View {
    enum Field { case town, note }

    @State var town = ""
    @State var note = ""
    @State var amount = 0.0
    @State var log: [String] = []
    @FocusState var field: Field?
    @Environment(\.openURL) var openURL

    var body: some View {
      TextField("Town", text: $town)
        .textInputSuggestions(["Leeds", "Lyon"].filter { $0.hasPrefix(town) }, id: \.self) {
          Text($0).textInputCompletion($0)
        }
        .focused($field, equals: .town)
      TextField("Note", text: $note, axis: .vertical).focused($field, equals: .note)
      Stepper("Amount", value: $amount, in: 0...0.35, step: 0.1)
      HStack {
        Text("Row").onKeyPress(.upArrow) { record("inner", .ignored) }.focusable()
        Button("Edit") { field = .note }
      }
      .onTapGesture { log.append("tap") }
      .onKeyPress(.upArrow) { record("outer", .handled) }
      Button("Site") { URL(string: "https://example.org/a").map { openURL($0) } }
      output {
        "\(town) \(amount) \(field.map { "\($0)" } ?? "none") \(log.joined(separator: ","))"
      }
    }

    private func record(_ name: String, _ result: KeyPress.Result) -> KeyPress.Result {
      log.append(name)
      return result
    }
  }

  let page: TestPage

  init() async throws { page = try await TestPage { Order() } }

  @Test func aSuggestionFillsItsField() async throws {
    #expect(try page.findAll(.role("option")).isEmpty)
    try await page.type("Ly", into: .label("Town"))
    #expect(try page.texts(.role("option")) == ["Lyon"])
    try await page.click(.role("option"))
    #expect(try page.output == "Lyon 0.0 town" && page.findAll(.role("option")).isEmpty)
  }

  @Test func theFocusFollowsItsStateAndAButtonKeepsItsClickFromATap() async throws {
    try await page.click(button: "Edit")
    #expect(try page.output == "0.0 note" && page.focused?["rows"] == "1")
    try await page.click(.text("Row"))
    try await page.press(.upArrow)
    #expect(try page.output == "0.0 none tap,inner,outer")
  }

  @Test func aStepperKeepsToItsStepsAndBounds() async throws {
    for _ in 1...3 { try await page.click(button: "Increase") }
    #expect(try page.find(.role("spinbutton", name: "Amount"))["aria-valuenow"] == "0.3")
    for _ in 1...2 { try await page.press(.upArrow, in: .role("spinbutton")) }
    #expect(try page.output.hasPrefix("0.35 "))
    try await page.press(.home)
    #expect(try page.output.hasPrefix("0.0 "))
  }

  @Test func aURLOpens() async throws {
    try await page.click(button: "Site")
    #expect(page.externalURL == "https://example.org/a")
  }

  private struct Dimming: ButtonStyle {
    @Environment(\.isEnabled) var isEnabled

    func makeBody(configuration: Configuration) -> some View {
      configuration.label.opacity(!isEnabled ? 0.25 : configuration.isPressed ? 0.5 : 1)
    }
  }

  @Test func aButtonStyleHasTheEnvironmentAndBothItsLooks() async throws {
    let page = try await TestPage {
      Group {
        Button("On") {}
        Link("Off", destination: "/off").disabled(true)
      }
      .buttonStyle(Dimming())
    }
    #expect(
      try page.findAll("button [style]").map { $0["style"] } == ["opacity: 1", "opacity: 0.5"])
    #expect(try page.find("a .weft-at-rest [style]")["style"] == "opacity: 0.25")
    #expect(page.text == "On Off")
  }
}
