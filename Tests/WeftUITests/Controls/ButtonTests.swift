import Testing
import WeftTesting

@Suite struct ButtonTests {
  @Test func anAsyncActionIsPendingAndRunsOnceAtATime() async throws {
    struct Sender: View {
      @State var count = 0
      @Environment(\.clock) var clock

      var body: some View {
        Button("Send") {
          count += 1
          try await clock.sleep(for: .seconds(1))
        }
        output { "\(count)" }
      }
    }
    let page = try await TestPage { Sender() }
    try await page.doubleClick("button")
    #expect(try page.find("button[aria-disabled=true]").isPending)
    #expect(try page.find("output").text == "1")

    try await page.advanceClock(by: .seconds(1))
    #expect(try !page.find("button").isPending)
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "2")
  }

  @Test func stylesReachEveryButtonAndTheNearestWins() async throws {
    let page = try await TestPage {
      Button("Save", role: .submit) {}
      Group {
        Button("Delete", role: .destructive) {}
        Button(action: {}, label: { b { "More" } }).buttonStyle(.plain)
      }.buttonStyle(.borderless)
    }
    #expect(try page.find(".weft-prominent").text == "Save")
    #expect(try page.find(".weft-borderless.weft-destructive").text == "Delete")
    #expect(try page.find(".weft-unstyled").text == "More")
  }

  @Test func disablingReachesEveryControlAndCannotBeUndoneInside() async throws {
    struct Panel: View {
      @State var isLocked = true

      var body: some View {
        Toggle("Locked", isOn: $isLocked)
        div {
          Button("Go") {}.disabled(false)
          TextField("Name", text: .constant(""))
          SecureField("Password", text: .constant(""))
          TextEditor("Notes", text: .constant(""))
          Toggle("On", isOn: .constant(true))
          Slider("Level", value: .constant(0.5))
          Picker("Size", selection: .constant(1)) { Text("One").tag(1) }
          Picker("Sizes", selection: .constant(Set([1]))) { Text("One").tag(1) }
        }.disabled(isLocked)
      }
    }
    let page = try await TestPage { Panel() }
    #expect(
      try page.findAll("button[disabled], input[disabled], textarea[disabled], select[disabled]")
        .count == 8)
    try await page.check(.label("Locked"), false)
    #expect(try page.findAll("[disabled]").isEmpty)
  }

  @Test func eventsThatReachADisabledControlChangeNothing() async throws {
    struct Panel: View {
      @State var text = "kept"
      @State var isLocked = false

      var body: some View {
        Button("Lock") { isLocked = true }
        Group {
          TextField("Name", text: $text)
          Button("Clear") { text = "" }
        }.disabled(isLocked)
        output { text }
      }
    }
    let page = try await TestPage { Panel() }
    page.link.hold(.frames)
    try await page.click(button: "Lock")
    try await page.type("late", into: .label("Name"))
    try await page.click(button: "Clear")
    try await page.releaseLink()
    #expect(try page.find("output").text == "kept")
    #expect(try page.find("input").value == "kept")
  }
}
