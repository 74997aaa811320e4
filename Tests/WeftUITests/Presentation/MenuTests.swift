import Testing
import WeftTesting

@Suite struct MenuTests {
  private struct Note: Identifiable, Codable {
    let id: Int
  }

  private struct Editor: View {
    @State var log: [String] = []
    @State var isStarred = false
    @State var size = 1
    @State var deleted: Note?
    @State var asks = false
    @State var shows = false

    var body: some View {
      Menu("Edit") {
        Button("Copy") { log.append("copy") }.keyboardShortcut("k")
        Menu("Send") { Button("By post") { log.append("post") } }
        Toggle("Starred", isOn: $isStarred)
        Picker("Size", selection: $size) { ForEach(1..<3) { Text("Size \($0)") } }
        Section("Danger") { Button("Delete") { asks = true } }
      }
      .confirmationDialog("Delete it?", isPresented: $asks, presenting: Note(id: log.count)) {
        note in
        Button("Delete note \(note.id)") { deleted = note }
      }
      .toast(item: $deleted) { note in
        Text("Deleted")
        Button("Undo") { log.append("undo \(note.id)") }
      }
      Text("Card").contextMenu { Button("Pin") { log.append("pin") } }
      Button("About") { shows = true }.popover(isPresented: $shows) {
        Text("A note").interactiveDismissDisabled(isStarred)
      }
      output { "\(log.joined(separator: ",")) \(isStarred) \(size)" }
    }
  }

  let page: TestPage

  init() async throws { page = try await TestPage { Editor() } }

  private func choose(_ item: String) async throws {
    try await page.click(button: "Edit")
    try await page.click(menuItem: item)
  }

  @Test func itemsShowOnlyWhileTheirMenuIsOpen() async throws {
    #expect(!page.text.contains("Copy"))
    try await page.click(button: "Edit")
    #expect(page.patches.isEmpty && page.focused?.text == "Copy" && !page.text.contains("By post"))
    try await page.click(menuItem: "Send", "By post")
    #expect(page.focused?.text == "Edit" && !page.text.contains("Copy"))
    try await choose("Starred")
    try await choose("Size 2")
    try await page.rightClick(.text("Card"))
    try await page.press(.enter)
    #expect(try page.output == "post,pin true 2")
    #expect(try page.findAll("[aria-checked=true]").count == 2)
  }

  @Test(arguments: [EventModifiers.command, .control])
  func aShortcutWorksInAClosedMenuButNotBehindADialog(modifier: EventModifiers) async throws {
    try await page.press("k", modifiers: modifier)
    try await choose("Delete")
    try await page.press("k", modifiers: modifier)
    try await page.click(button: "Cancel")
    #expect(try page.output == "copy false 1")
  }

  @Test func aToastOutlastsARestartAndGoesByItselfOrByItsButton() async throws {
    try await choose("Delete")
    try await page.click(button: "Delete note 0")
    try await page.restart()
    try await page.click(button: "Undo")
    #expect(try page.output == "undo 0 false 1" && !page.text.contains("Deleted"))

    try await choose("Delete")
    try await page.click(button: "Delete note 1")
    try await page.send(.pointerEnter, to: ".weft-toast")
    try await page.advanceClock(by: .seconds(60))
    #expect(page.text.contains("Deleted"))
    try await page.send(.pointerLeave, to: ".weft-toast")
    try await page.advanceClock(by: .seconds(8))
    #expect(!page.text.contains("Deleted"))
  }

  @Test func escapeClosesAPopoverUnlessThatIsDisabled() async throws {
    for staysOpen in [false, true] {
      try await page.click(button: "About")
      try await page.press(.escape)
      #expect(page.text.contains("A note") == staysOpen)
      if !staysOpen { try await choose("Starred") }
    }
  }
}
