import Testing
import WeftTesting

private struct Profile: View {
  @State var name = ""
  @State var tag = ""
  @State var log: [String] = []

  var body: some View {
    Form($name, leaveWarning: "Leave?") {
      TextField("Name", text: $name.validated(.required))
      TextField("Tag", text: $tag).onSubmit { log.append("tagged \(tag)") }
      TextField("Code", text: Binding.constant("").validated(.required)).disabled(true)
      Button("Help") { log.append("helped") }
      Button("Reset", role: .reset)
      Button("Save", role: .submit)
    } onSubmit: { name in
      if name == "root" { throw FormError("Taken.", on: $name) }
      log.append("saved \(name)")
    }
    output { log.joined(separator: ", ") }
  }
}

@Suite struct FormControlTests {
  @Test func onlyTheSubmitButtonAndEnterInAPlainFieldSubmit() async throws {
    let page = try await TestPage { Profile() }
    try await page.type("Ada", into: .label("Name"))
    try await page.click(button: "Help")
    try await page.type("x", into: .label("Tag"))
    try await page.press(.enter, in: .label("Tag"))
    #expect(try page.printed == "helped, tagged x")
    try await page.press(.enter, in: .label("Name"))
    #expect(try page.printed == "helped, tagged x, saved Ada")
  }

  @Test func errorsShowOnTheirFieldUntilAReset() async throws {
    let page = try await TestPage { Profile() }
    try await page.click(button: "Save")
    #expect(try page.find("[aria-invalid=true]")["id"] == page.find(.label("Name"))["id"])
    try await page.type("root", into: .label("Name"))
    try await page.click(button: "Save")
    #expect(try page.find(".weft-field > .weft-message").text == "Taken.")
    #expect(try page.find("form[data-weft-changed]")["data-weft-form"] == "Leave?")
    #expect(try page.printed == "")

    try await page.type("", into: .label("Name"))
    try await page.type("Ada", into: .label("Name"))
    try await page.click(button: "Reset")
    #expect(try page.find(.label("Name")).value == "")
  }

  @Test func aPlainFormIsNoFormElement() throws {
    #expect(try Form { "a" }.renderHTML() == #"<div class="weft-form weft-fill-x">a</div>"#)
  }
}
