import Testing
import WeftTesting

private struct Draft: View {
  @State var text = ""
  @Environment(\.dismiss) var dismiss
  @Environment(\.clock) var clock

  var body: some View {
    Form($text) {
      TextField("Draft", text: $text)
      Button("Done", role: .submit)
    } onSubmit: { text in
      if text == "slow" { try await clock.sleep(for: .seconds(1)) }
      dismiss()
    }
  }
}

private struct Note: Identifiable {
  let id: Int
}

@Suite struct PresentationTests {
  @Test func aSheetIsMountedOnlyWhileItShows() async throws {
    struct Host: View {
      @State var isShown = false
      @State var dismissals = 0

      var body: some View {
        Button("Write") { isShown = true }
          .sheet(
            "Note", isPresented: $isShown, onDismiss: { dismissals += 1 }, content: { Draft() })
        output { "\(dismissals)" }
      }
    }
    let page = try await TestPage { Host() }
    try await page.click(button: "Write")
    #expect(try page.focused?["id"] == page.find(.role("dialog", name: "Note")).find("input")["id"])
    try await page.type("Hello", into: .label("Draft"))
    try await page.press(.escape)
    #expect(try page.findAll("dialog").isEmpty)

    try await page.click(button: "Write")
    #expect(try page.find(.label("Draft")).value == "")
    try await page.click(button: "Done")
    #expect(page.focused?.text == "Write")
    #expect(try page.printed == "2")
  }

  @Test func aLateDismissalLeavesTheSheetOfAnotherItem() async throws {
    struct Host: View {
      @State var note: Note? = Note(id: 1)

      var body: some View {
        Text("Notes").sheet(item: $note) { shown in
          h2 { "Note \(shown.id)" }
          Draft()
          Button("Next") { note = Note(id: shown.id + 1) }
        }
      }
    }
    let page = try await TestPage { Host() }
    try await page.type("slow", into: .label("Draft"))
    try await page.click(button: "Done")
    try await page.click(button: "Next")
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.find("dialog h2").text == "Note 2")
    #expect(try page.find(.label("Draft")).value == "")
  }

  @Test func aSheetTakesNothingFromTheFormOrTheModifiersAroundIt() async throws {
    let page = try await TestPage {
      Editing(0) { saves in
        Form(saves) {
          Text("Host")
            .sheet(isPresented: .constant(true)) {
              TextField("Inner", text: Binding.constant("").validated(.required))
              Draft()
            }
            .labelsHidden().disabled(true)
        } onSubmit: { _ in
          saves.wrappedValue += 1
        }
      }
    }
    #expect(try page.findAll("form form, form dialog, [disabled]").isEmpty)
    #expect(try page.find("dialog").classes == ["weft-dialog", "weft-sheet"])
    try await page.submit("form > span")
    #expect(try page.printed == "1")
  }

  @Test(arguments: ["Delete", "Cancel", "Escape", "Enter"])
  func anAlertRunsOneActionAndCloses(choice: String) async throws {
    struct Host: View {
      @State var isAsking = false
      @State var log = ""

      var body: some View {
        Button("Ask") { isAsking = true }
          .alert("Sure?", isPresented: $isAsking) {
            TextField("Reason", text: .constant(""))
            Button("Cancel", role: .cancel) { log += "kept" }
            Button("Delete", role: .destructive) { log += "deleted" }
          } message: {
            Text("It is for good.")
          }
        output { log }
      }
    }
    let page = try await TestPage { Host() }
    try await page.click(button: "Ask")
    let description = try page.find(.role("alertdialog", name: "Sure?"))["aria-describedby"]
    #expect(try page.find("#\(description ?? "")").text == "It is for good.")
    switch choice {
    case "Escape": try await page.press(.escape)
    case "Enter": try await page.press(.enter)
    default: try await page.click(button: choice)
    }
    #expect(try page.printed == (choice == "Delete" || choice == "Enter" ? "deleted" : "kept"))
    #expect(try page.findAll("dialog").isEmpty)
    #expect(page.focused?.text == "Ask")
  }

  @Test func anAlertWithoutActionsHasAnOK() async throws {
    let page = try await TestPage { Editing(true) { Text("").alert("Saved", isPresented: $0) } }
    try await page.click(button: "OK")
    #expect(try page.printed == "false")
  }

  @Test func anAsyncActionStartsBeforeItsAlertIsDismissed() async throws {
    struct Host: View {
      @State var doomed: Int? = 7
      @State var deleted: Int?

      var body: some View {
        let isAsking = Binding(get: { doomed != nil }, set: { _ in doomed = nil })
        output { String(describing: deleted) }
          .alert("Sure?", isPresented: isAsking) { Button("Delete") { await delete(doomed) } }
      }

      func delete(_ id: Int?) async { deleted = id }
    }
    let page = try await TestPage { Host() }
    try await page.click(button: "Delete")
    #expect(try page.printed == "Optional(7)")
  }
}
