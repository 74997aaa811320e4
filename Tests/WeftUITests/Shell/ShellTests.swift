import Testing
import WeftTesting

@Suite struct ShellTests {
  private struct Office: App {
    var routes: some Routes {
      Layout { content in
        NavigationSplitView {
          List {
            Link("Home", destination: "/")
            Link("Orders", destination: "/orders")
            Link("Late", destination: "/orders?late=1").badge(2)
          }
          .navigationTitle("Office")
        } detail: {
          content
        }
      } routes: {
        Page("/") { Link("Here", destination: "/").navigationTitle("Home") }
        Page("/orders") { Orders() }
        Page("/orders/:id") { Text("One order") }
      }
    }
  }

  private struct Orders: View {
    @QueryParameter("q") var search = ""
    @State var count = 0
    @State var showsDetails = false

    var body: some View {
      output { "\(search) \(count)" }
        .inspector(isPresented: $showsDetails) { Text("The details").navigationTitle("Details") }
        .navigationTitle("Orders")
        .searchable(text: $search)
        .toolbar {
          Button("Inspect") { showsDetails = true }
          ToolbarItem(placement: .bottomBar) { Button("Add", systemImage: "plus") { count += 1 } }
        }
    }
  }

  @Test(arguments: [
    ("/", ["Home"]), ("/orders?q=a", ["Orders"]), ("/orders?q=a&late=1", ["Late"]),
    ("/orders/7", ["Orders"]),
  ])
  func theSidebarMarksTheClosestLink(url: String, marked: [String]) async throws {
    #expect(try await TestPage(Office(), at: url).texts("nav [aria-current]") == marked)
  }

  @Test func aPagesTitleAndToolsComeAndGoWithIt() async throws {
    let page = try await TestPage(Office(), at: "/")
    #expect(try page.find(.role("link", name: "Here"))["aria-current"] == "page")
    try await page.click(.role("link", name: "Orders"))
    try await page.type("wool", into: .role("searchbox"))
    try await page.click(.role("button", name: "Add").within(".weft-detail > .weft-bar-bottom"))
    try await page.click(.role("button", name: "Inspect").within(.role("toolbar")))
    try await page.restart()
    #expect(try page.output == "wool 1")
    #expect(
      try (page.url, page.title, page.find("h1").text) == ("/orders?q=wool", "Orders", "Orders"))
    try await page.click(button: "Close inspector")
    #expect(!page.text.contains("The details"))

    try await page.click(.role("link", name: "Home"))
    #expect(try page.find("h1").text == "Home")
    #expect(try page.findAll("input, [role=toolbar] button").isEmpty)
  }

  @Test func aLinkWhoseAnswerIsLostInARestartStillLeadsThere() async throws {
    let page = try await TestPage(Office(), at: "/")
    page.link.hold(.frames)
    try await page.click(.role("link", name: "Orders"))
    try await page.restart()
    try await page.type("wool", into: .role("searchbox"))
    #expect(page.url == "/orders?q=wool")
  }

  @Test func aPageLinksOnlyTheStylesheetsThatItUses() async throws {
    let plain = try await TestPage { Button("Go") {} }
    let menu = try await TestPage { Menu("Go") { Button("On") {} } }
    #expect(plain.head.split(separator: "<link").count == 1)
    #expect(menu.head.contains("popups.css") && !menu.head.contains("shell.css"))
  }

  private struct Tabs: View {
    @State var note = ""

    var body: some View {
      NavigationStack {
        TabView {
          Tab("First") { Text("One").navigationTitle("The first") }
          Tab("Second", systemImage: "pencil") {
            TextField("Note", text: $note).navigationTitle("The second").toolbar {
              Button("Clear") { note = "" }
            }
          }
          .badge(2)
        }
      }
    }
  }

  private struct Profile: View {
    @State var name = ""
    @State var age = 30
    @State var isPinned = false
    @State var done = ""

    var body: some View {
      Form($name) {
        TextField("Age", value: $age)
        TabView {
          Tab("Intro") { Text("Hello") }
          Tab("Details") { TextField("Name", text: $name.validated(.required)) }
        }
        Button("Save", role: .submit)
      } onSubmit: { _ in
        done = "saved"
      }
      .toolbar {
        Toggle("Pin", systemImage: "pin", isOn: $isPinned).toggleStyle(.button)
        ToolbarItem(placement: .cancellationAction) { Button("Cancel") { done = "cancelled" } }
      }
      Button("Remove") { done = "removed" }.keyboardShortcut(.delete, modifiers: [])
        .attributes(.id("remove"))
      output { "\(done) \(isPinned)" }
    }
  }

  @Test func aSubmitShowsTheTabOfAnInvalidField() async throws {
    let page = try await TestPage { Profile() }
    try await page.click(button: "Save")
    #expect(try page.texts("[role=tab][aria-selected=true]") == ["Details"])
    #expect(try page.find(.role("alert")).text == "This is required.")
    #expect(try page.output == "false")
  }

  @Test func aToolbarHasTogglesAndCancelsWhateverTheFieldsHold() async throws {
    let page = try await TestPage { Profile() }
    try await page.click(button: "Pin")
    try await page.type("old", into: .label("Age"))
    try await page.click(button: "Cancel")
    #expect(try page.output == "cancelled true")
  }

  @Test func aShortcutKeepsTheModifiersAfterItAndDeleteIsBackspaceToo() async throws {
    let page = try await TestPage { Profile() }
    #expect(try page.find("#remove").text == "Remove")
    try await page.press(.backspace)
    #expect(try page.output == "removed false")
  }

  @Test func onlyTheSelectedTabShowsAndThatOutlastsARestart() async throws {
    let page = try await TestPage { Tabs() }
    #expect(try page.texts(.role("tabpanel")) == ["One"])
    #expect(try page.findAll(.role("button", name: "Clear")).isEmpty)
    #expect(page.title == "The first")
    try await page.click(.css("[role=tab]", containing: "Second"))
    try await page.type("Weft", into: .label("Note"))
    try await page.restart()
    #expect(page.title == "The second")
    #expect(try page.find(.role("textbox")).value == "Weft")
    try await page.click(button: "Clear")
    #expect(try page.find(.role("textbox")).value == "")
  }
}
