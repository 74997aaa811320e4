import Testing
import WeftTesting

private struct Groceries: View {
  @State var items: [String] = ["Tea"]
  @State var name = ""
  @State var size = "Small"
  @State var isUrgent = false
  @State var note = ""
  @Environment(\.clock) var clock

  var body: some View {
    Form($name) {
      TextField("Item", text: $name)
      Button("Add", role: .submit)
    } onSubmit: {
      items.append($0)
    }
    Picker("Size", selection: $size) {
      ForEach(["Small", "Large"], id: \.self) { Text($0).tag($0) }
    }
    Toggle("Urgent", isOn: $isUrgent)
    ul {
      ForEach(items, id: \.self) { item in
        li {
          span { item }
          button { "Remove" }.on(.click) {
            try await clock.sleep(for: .seconds(2))
            items.removeAll { $0 == item }
            note = "\(item) is gone"
          }
        }
        .on(.click) {}
      }
    }
    p { note }
    form {
      input(.name("pin"), .type(.password), .aria("label", "PIN"))
    }
    .on(.submit) { _ in }
    a(.href("/help")) { "Help" }
  }
}

private struct Shelf: View {
  @State var selection: Set<String> = []
  @State var isEditing = false

  var body: some View {
    List(["Wool", "Silk"], id: \.self, selection: $selection) { Text($0) }
    List(["Tea", "Jam"], id: \.self) { name in
      HStack {
        Text(name)
        Button("Edit") { isEditing = true }
      }
    }
    Menu("More") { Menu("Sort") { Button("By name") {} } }
    Text("Card").contextMenu { Button("Pin") {} }
      .sheet(isPresented: $isEditing) { Button("Save") { isEditing = false } }
  }
}

struct TestWriterTests {
  @Test func rowsMenusAndSheetsGoByTheirRolesAndNames() async throws {
    let page = try await TestPage { Shelf() }
    try await page.click(.css("[role=row]", containing: "Wool"))
    try await page.click(.css("[role=row]", containing: "Silk"), modifiers: .control)
    try await page.click(
      .role("button", name: "Edit").within(.css("[role=listitem]", containing: "Jam")))
    try await page.click(button: "Save")
    try await page.click(button: "More")
    try await page.click(menuItem: "Sort", "By name")
    try await page.rightClick(.css("span", containing: "Card"))
    try await page.click(menuItem: "Pin")
    let steps = try page.log.swiftTest().split(separator: "\n").filter {
      $0.contains("await page.")
    }
    #expect(
      steps.map { String($0.dropFirst("  try await page.".count)) } == [
        #"click(.role("row", name: "Select Wool"))"#,
        #"click(.role("row", name: "Select Silk"), modifiers: [.control])"#,
        #"click(.role("button", name: "Edit").within(.css("[role=listitem]", containing: "Jam")))"#,
        #"click(button: "Save")"#, #"click(button: "More")"#,
        #"click(.role("menuitem", name: "Sort"))"#,
        #"click(.role("menuitem", name: "By name"))"#,
        #"rightClick(.css("span", containing: "Card"))"#,
        #"click(.role("menuitem", name: "Pin"))"#,
      ])
  }

  @Test func aVisitBecomesTheCallsThatMadeIt() async throws {
    let page = try await TestPage { Groceries() }
    for text in ["M", "Milk \"1\""] { try await page.type(text, into: .label("Item")) }
    try await page.click(button: "Add")
    try await page.select("Large", in: .label("Size"))
    try await page.check(.label("Urgent"))
    try await page.click(.role("button", name: "Remove").within(.css("li", containing: "Tea")))
    try await page.advanceClock(by: .seconds(2))
    try await page.type("hunter2", into: .label("PIN"))
    try await page.submit(.label("PIN"))
    try await page.click(.role("link", name: "Help"))
    try await page.goBack()
    try await page.goForward()

    let code = try page.log.swiftTest(of: "Shop")
    #expect(
      code == #"""
        import Testing
        import WeftTesting

        // Add `@testable import` with the module of Shop.
        @Test func recordedVisit() async throws {
          let page = try await TestPage(Shop(), at: "/")
          try await page.type("Milk \"1\"", into: .label("Item"))
          try await page.click(button: "Add")
          #expect(page.text.contains("Milk \"1\""))
          try await page.select("Large", in: .label("Size"))
          try await page.check(.label("Urgent"))
          try await page.click(.role("button", name: "Remove").within(.css("li", containing: "Tea")))
          try await page.advanceClock(by: .seconds(2))
          #expect(page.text.contains("Tea is gone"))
          try await page.type("[redacted:pin]", into: .label("PIN"))  // Put in a value of your own.
          try await page.submit(.label("PIN"))
          try await page.click(.role("link", name: "Help"))
          try await page.goBack()
          try await page.goForward()
        }
        """#, "\(code)")
  }

  @Test func aVisitorsTextStaysInItsLiteral() async throws {
    let page = try await TestPage { Groceries() }
    try await page.type("\")\n\\(x)\u{1B}\u{202E}", into: .label("Item"))
    #expect(try page.log.swiftTest().contains(#"page.type("\")\n\\(x)\u{1B}\u{202E}", into: "#))
  }
}
