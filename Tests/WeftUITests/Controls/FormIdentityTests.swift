import Testing
import WeftTesting

/// Forms and fields follow their binding, and a form has the controls that HTML gives it.
@Suite struct FormIdentityTests {
  private struct Person: Equatable, Codable {
    var name: String
  }

  private struct People: View {
    @State var people = [Person(name: "Ada"), Person(name: "Bob")]
    @State var index = 0
    @Environment(\.clock) var clock

    var body: some View {
      Form($people[index]) {
        TextField("Name", text: $people[index].name)
        Button("Reset", role: .reset)
      } onSubmit: { _ in
      }
      Button("Next") { index = 1 }
      output { people.map(\.name).joined(separator: " ") }.task {
        try await clock.sleep(for: .seconds(5))
        index = 1
      }
    }
  }

  @Test func resetGoesBackToTheRecordThatIsShown() async throws {
    let page = try await TestPage { People() }
    try await page.type("Adam", into: .label("Name"))
    try await page.click(button: "Next")
    #expect(try page.findAll("[data-weft-changed]").isEmpty)
    try await page.type("Bobby", into: .label("Name"))
    try await page.click(button: "Reset")
    #expect(try page.find("output").text == "Adam Bob")
  }

  @Test func aKeystrokeInFlightNeverReachesTheNextRecord() async throws {
    let page = try await TestPage { People() }
    page.link.hold(.events)
    page.link.hold(.frames)
    try await page.type("Adam", into: .label("Name"))
    try await page.advanceClock(by: .seconds(5))
    try await page.releaseLink()
    #expect(try page.find("output").text == "Ada Bob")
    #expect(try page.find(.label("Name")).value == "Bob")
    #expect(page.notices.count == 1)
  }

  private struct Stage<Value, Content: View>: View {
    @State var value: Value
    @ViewBuilder let content: (Binding<Value>) -> Content

    var body: some View {
      content($value)
      output { "\(value)" }
    }
  }

  private struct Todo: Identifiable, Equatable {
    var id: Int
    var text = ""
    var isDone = false
  }

  @Test func aWriteMayRemoveItsOwnRow() async throws {
    let page = try await TestPage {
      Stage(value: [Todo(id: 1)]) { all in
        let open = Binding(
          get: { all.wrappedValue }, set: { all.wrappedValue = $0.filter { !$0.isDone } })
        ForEach(open.wrappedValue.indices, id: \.self) { Toggle("Done", isOn: open[$0].isDone) }
      }
    }
    try await page.click(.label("Done"))
    #expect(try page.find("output").text == "[]")
  }

  @Test func aDraftKeepsItsKeystrokesAsItGetsItsID() async throws {
    let page = try await TestPage {
      Stage(value: Todo(id: 0)) { todo in
        Form(todo) {
          TextField("Text", text: todo.text)
        } onSubmit: { _ in
        }
        Button("Store") { todo.wrappedValue.id = 42 }
      }
    }
    try await page.type("a", into: .label("Text"))
    page.link.hold(.frames)
    try await page.click(button: "Store")
    try await page.type("ab", into: .label("Text"))
    try await page.releaseLink()
    #expect(try page.find("output").text == "\(Todo(id: 42, text: "ab"))")
  }

  @Test func anIDMayBeMadeOfWhatIsTyped() async throws {
    struct Tag: Identifiable {
      var name = "a"
      var id: String { "#\(name)" }
    }
    let page = try await TestPage { Stage(value: Tag()) { TextField("Name", text: $0.name) } }
    page.link.hold(.frames)
    for text in ["ab", "abc"] { try await page.type(text, into: .label("Name")) }
    try await page.releaseLink()
    #expect(try page.find(.label("Name")).value == "abc")
  }

  @Test func aBindingOfClosuresKeepsItsRecordsApart() async throws {
    let page = try await TestPage {
      Stage(value: (names: ["Ada", "Bob"], index: 0)) { state in
        let name = Binding(
          get: { state.wrappedValue.names[state.wrappedValue.index] },
          set: { state.wrappedValue.names[state.wrappedValue.index] = $0 })
        Form(name) {
          TextField("Name", text: name)
          Button("Reset", role: .reset)
        } onSubmit: { _ in
        }
        Button("Next") { state.wrappedValue.index = 1 }
      }
    }
    try await page.type("Adam", into: .label("Name"))
    page.link.hold(.frames)
    try await page.click(button: "Next")
    try await page.type("AdamX", into: .label("Name"))
    try await page.releaseLink()
    try await page.click(button: "Reset")
    #expect(try page.find("output").text.contains(#"["Adam", "Bob"]"#))
  }

  @Test func aDraftThatIsReplacedIsNotResetToTheOldOne() async throws {
    let page = try await TestPage {
      Stage(value: Person(name: "Ada")) { draft in
        Form(draft) {
          TextField("Name", text: draft.name)
          Button("Reset", role: .reset)
        } onSubmit: { _ in
        }
        Button("Load") { draft.wrappedValue = Person(name: "Bob") }
      }
    }
    try await page.type("Adam", into: .label("Name"))
    try await page.click(button: "Load")
    try await page.click(button: "Reset")
    #expect(try page.find(.label("Name")).value == "Bob")
  }

  @Test func aSecureFieldShowsWhatItsSetterKept() async throws {
    let page = try await TestPage {
      Stage(value: (pin: "", isShown: false)) { state in
        let pin = Binding(
          get: { state.wrappedValue.pin }, set: { state.wrappedValue.pin = String($0.prefix(4)) })
        if state.wrappedValue.isShown {
          TextField("Pin", text: pin)
        } else {
          SecureField("Pin", text: pin)
        }
        Toggle("Show", isOn: state.isShown)
      }
    }
    try await page.type("123456", into: .label("Pin"))
    for _ in 0..<3 {
      #expect(try page.find(.label("Pin")).value == "1234")
      try await page.click(.label("Show"))
    }
  }

  // MARK: Rules

  @Test(arguments: [true, false]) func rulesHoldInAnUnboundForm(byEnter: Bool) async throws {
    let page = try await TestPage {
      Stage(value: (name: "", sent: [String]())) { state in
        Form {
          TextField(
            "Name",
            text: state.name.validated(
              .required,
              .check("Taken") { name async in
                await Task.yield()
                return name != "ada"
              }))
          Button("Go", role: .submit)
        }
        .onSubmit { state.wrappedValue.sent.append(state.wrappedValue.name) }
      }
    }
    for name in ["", "ada", "bob"] {
      page.link.hold(.events)
      try await page.type(name, into: .label("Name"))
      if byEnter {
        try await page.press(.enter, in: .label("Name"))
      } else {
        try await page.click(button: "Go")
      }
      try await page.releaseLink()
    }
    #expect(try page.find("output").text.contains(#"sent: ["bob"]"#))
  }

  private struct Order<Content: View>: View {
    @State var customer: String?
    @State var orders = 0
    @ViewBuilder let picker: (Binding<String?>) -> Content

    var body: some View {
      Form($customer) {
        picker($customer.validated(.required))
        Button("Order", role: .submit)
      } onSubmit: { _ in
        orders += 1
      }
      output { "\(orders)" }
    }
  }

  private struct CustomerPicker: View {
    @Binding var selection: String?
    let placesMessage: Bool

    var body: some View {
      if placesMessage { FieldMessage(for: $selection) { message in em { message ?? "" } } }
      Button("Pick Ada") { selection = "Ada" }
    }
  }

  @Test(arguments: [false, true]) func aRuleHoldsInTheAuthorsControl(places: Bool) async throws {
    let page = try await TestPage { Order { CustomerPicker(selection: $0, placesMessage: places) } }
    try await page.click(button: "Order")
    #expect(try page.find("output").text == "0")
    #expect(
      try page.findAll("em, .weft-message").map(\.text) == [FieldProblem.required.description])
    #expect(try page.findAll("em").count == (places ? 1 : 0))
    try await page.click(button: "Pick Ada")
    try await page.click(button: "Order")
    #expect(try page.find("output").text == "1")
  }

  @Test(arguments: [
    (" ada@example.com ", "“ada@example.com”"), ("ada@example.com,", ""), ("a@b.co; c@d.co", ""),
    ("<ada@example.com>", ""),
    ("ada@example.com" + String(repeating: " ", count: 500), "“ada@example.com”"),
  ])
  func whatIsSubmittedIsWhatWasChecked(typed: String, submitted: String) async throws {
    struct SignUp: View {
      @State var address = ""
      @State var submitted = ""

      var body: some View {
        Form($address) {
          TextField("Mail", text: $address.validated(.email, .length(...40)))
          Button("Go", role: .submit)
        } onSubmit: {
          submitted = "“\($0)”"
        }
        output { submitted }
      }
    }
    let page = try await TestPage { SignUp() }
    try await page.type(typed, into: .label("Mail"))
    try await page.click(button: "Go")
    #expect(try page.find("output").text == submitted)
  }

  // MARK: Form owners

  @Test func aControlBelongsToTheFormThatItNames() async throws {
    struct Apart: View {
      @State var name = "Ada"
      @State var other = ""
      @State var saved: [String] = []

      var body: some View {
        form(.id("f")) {
          input(.id("other"), .attribute("form", "g")).bind($other.validated(.required))
        }
        .bind($name) { saved.append($0) }
        form(.id("g")) {}
        input(.id("name"), .attribute("form", "f")).bind($name.validated(.required))
        button(.attribute("form", "f")) { "Save" }
        button(.attribute("form", "f"), .type(.reset)) { "Reset" }
        output { saved.joined() }
      }
    }
    let page = try await TestPage { Apart() }
    try await page.type("", into: "#name")
    try await page.click(button: "Save")
    #expect(try page.find("[aria-invalid]")["id"] == "name")
    try await page.click(button: "Reset")
    #expect(try page.find("#name").value == "Ada")
    #expect(try page.findAll("[aria-invalid]").isEmpty)
    try await page.click(button: "Save")
    #expect(try page.find("output").text == "Ada")
  }

  // MARK: Leaving

  private struct Editor: View {
    @State var isShown = true
    @State var text = "one\r\ntwo"

    var body: some View {
      Text("Notes").sheet("Edit", isPresented: $isShown) {
        Form($text, leaveWarning: "Discard?") {
          TextEditor("Text", text: $text)
        } onSubmit: { _ in
        }
      }
    }
  }

  @Test func escapeAsksOnlyIfThereIsSomethingToLose() async throws {
    let page = try await TestPage { Editor() }
    page.confirmsLeaving = false
    try await page.type("three", into: .label("Text"))
    try await page.press(.escape)
    #expect(page.leaveWarnings == ["Discard?"])
    #expect(try page.find(.label("Text")).value == "three")

    let untouched = try await TestPage { Editor() }
    try await untouched.press(.escape)
    #expect(untouched.leaveWarnings.isEmpty)
    #expect(try untouched.findAll("dialog").isEmpty)
  }
}
