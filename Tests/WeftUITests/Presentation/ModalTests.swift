import Testing
import WeftTesting

/// What can be used while a modal dialog is open.
@Suite struct ModalTests {
  private struct Inbox: View {
    @State var isOpen = false
    @State var log: [String] = []
    @State var query = ""

    var body: some View {
      div { TextField("Search", text: $query) }
        .on(.keyDown(.delete).onWindow()) { log.append("delete") }
        .on(.keyDown("k", modifiers: .control).onWindow()) { log.append("k") }
      Button("Open") { isOpen = true }.sheet("Mail", isPresented: $isOpen) {
        Button("Cancel", role: .cancel)
        Portal { Button("Undo") { log.append("undo") } }
      }
      output { log.joined(separator: " ") }
    }
  }

  @Test func aShortcutLeavesEditingKeysToAField() async throws {
    let page = try await TestPage { Inbox() }
    try await page.press(.delete, in: .label("Search"))
    try await page.press("k", modifiers: .control, in: .label("Search"))
    try await page.press(.delete, in: .role("button", name: "Open"))
    #expect(try page.find("output").text == "k delete")
  }

  @Test func aShortcutBehindADialogIsSilent() async throws {
    let page = try await TestPage { Inbox() }
    try await page.click(button: "Open")
    try await page.press(.delete, in: .role("button", name: "Cancel"))
    #expect(try page.find("output").text == "")
    try await page.click(button: "Cancel")
    #expect(try page.findAll("dialog").isEmpty)
  }

  @Test func aPortalStaysInItsDialog() async throws {
    let page = try await TestPage { Inbox() }
    try await page.click(button: "Open")
    try await page.click(.role("button", name: "Undo").within("dialog"))
    #expect(try page.find("output").text == "undo")
  }
}
