import Foundation
import Testing
import WeftTesting

private struct Sizes: View {
  var body: some View {
    ForEach(1..<4) { Text("Size \($0)").tag($0).disabled($0 == 3) }
  }
}

@Suite struct PickerTests {
  @Test func aMenuHoldsPlainOptions() async throws {
    let page = try await TestPage {
      Editing(Int?.none) {
        Picker("Size", selection: $0) {
          Text("None").tag(Int?.none)
          Sizes()
        }
      }
    }
    #expect(try page.findAll("option").map(\.html) == ["None", "Size 1", "Size 2", "Size 3"])
    #expect(try page.find("option[disabled]").text == "Size 3")
    try await page.select("Size 2", in: .label("Size"))
    #expect(try page.printed == "Optional(2)")
    try await page.select("None", in: .label("Size"))
    #expect(try page.printed == "nil")
  }

  @Test func tagsThatPrintAlikeAreToldApart() async throws {
    let dates = [100.1, 100.6].map(Date.init(timeIntervalSinceReferenceDate:))
    let page = try await TestPage {
      Editing(dates[1]) { date in
        Picker("When", selection: date) {
          Text("Early").tag(dates[0])
          Text("Late").tag(dates[1])
        }
      }
    }
    try await page.select("Early", in: .label("When"))
    #expect(try page.find("option[selected]").text == "Early")
  }

  @Test func aViewWithNoTagIsReported() throws {
    var messages: [String] = []
    let picker = Picker("Size", selection: .constant(1)) {
      Text("None").tag(0)
      ForEach([1], id: \.self) { Text("\($0)") }
    }
    _ = try picker.renderHTML(diagnose: { messages.append("\($0)") })
    #expect(messages.map { $0.contains("Give each view in a Picker a `tag`") } == [true])
  }

  @Test func theIDsOfPlainTextsAreTheirTags() async throws {
    let page = try await TestPage {
      Editing(Int?.none) {
        Picker("Size", selection: $0) { ForEach([4, 5], id: \.self) { Text("Size \($0)") } }
      }
    }
    try await page.select("Size 5", in: .label("Size"))
    #expect(try page.printed == "Optional(5)")
    #expect(try page.find("option[selected]")["value"] == "5")
  }

  @Test(arguments: [PickerStyle.radioGroup, .segmented])
  func otherStylesAreANamedGroupOfRadioButtons(style: PickerStyle) async throws {
    let page = try await TestPage {
      Editing(1) { Picker("Size", selection: $0) { Sizes() }.pickerStyle(style) }
    }
    try await page.check(.role("radio", name: "Size 2").within(.role("radiogroup", name: "Size")))
    #expect(try page.printed == "2")
    #expect(try page.findAll("input").map(\.isChecked) == [false, true, false])
  }

  @Test func aSetGetsCheckboxes() async throws {
    let page = try await TestPage {
      Editing(Set([1])) { Picker("Sizes", selection: $0.validated(.required)) { Sizes() } }
    }
    try await page.check(.role("checkbox", name: "Size 1"), false)
    #expect(try page.findAll(".weft-field > .weft-message").count == 1)
    try await page.check(.role("checkbox", name: "Size 2"))
    #expect(try page.printed == "[2]")
  }
}
