import Weft

/// Pages on which a handler must act on what the visitor saw, for test_safety.py.
struct SafetyPages: Routes {
  var routes: some Routes {
    Page("/safety/amount") { Amount() }
    Page("/safety/people") { People() }
    Page("/safety/price/:room") { Price(room: try $0.parameter("room")) }
    Route(.post, "/safety/raise/:room") { request in
      request.environment.publish(99, to: Topic<Int>(try request.parameter("room")))
      return .text("raised")
    }
    Page("/safety/owner") { Owner() }
    Page("/safety/sheet") { Sheet() }
    Page("/safety/draft") { Draft() }
    Page("/safety/password") { Password() }
  }
}

private struct Amount: View {
  @State private var amount = 0
  @State private var sent: [Int] = []

  var body: some View {
    Form {
      TextField("Amount", value: $amount, in: 0...100)
      Button("Send") { sent.append(amount) }
      Button("Submit", role: .submit)
      HStack {
        Link("Help", destination: "/rows").buttonStyle(.bordered)
        Link("Next", destination: "/rows").buttonStyle(.borderedProminent).disabled(true)
      }
    }
    .onSubmit { sent.append(amount) }
    output { "\(sent)" }
  }
}

private struct People: View {
  @State private var names = ["Ada", "Bob"]
  @State private var index = 0

  var body: some View {
    Form($names[index]) {
      TextField("Name", text: $names[index])
      Button("Reset", role: .reset)
    } onSubmit: { _ in
    }
    Button("Next") { index = 1 }
    output { names.joined(separator: " ") }
  }
}

private struct Price: View {
  let room: String
  @State private var price = 10
  @State private var paid: [Int] = []

  var body: some View {
    Button("Pay \(price)") { paid.append(price) }
    output { "\(paid)" }.onReceive(Topic<Int>(room)) { price = $0 }
  }
}

private struct Owner: View {
  @State private var name = "Ada"
  @State private var saved: [String] = []

  var body: some View {
    form(.id("f")) {}.bind($name) { saved.append($0) }
    input(.id("name"), .attribute("form", "f")).bind($name.validated(.required))
    button(.attribute("form", "f")) { "Save" }
    button(.attribute("form", "f"), .type(.reset)) { "Reset" }
    output { saved.joined() }
  }
}

private struct Sheet: View {
  private struct Refusal: Error {}

  @State private var isShown = false
  @State private var text = "one\r\ntwo"
  @State private var query = ""
  @State private var log: [String] = []

  var body: some View {
    div { TextField("Search", text: $query) }.on(.keyDown(.delete).onWindow()) {
      log.append("delete")
    }
    Button("Open") { isShown = true }.sheet("Edit", isPresented: $isShown) {
      Form($text, leaveWarning: "Discard?") {
        TextEditor("Text", text: $text)
      } onSubmit: { _ in
      }
      Button("Fail") { throw Refusal() }
      Portal { Button("Undo") { log.append("undo") }.buttonStyle(.borderedProminent) }
    }
    output { log.joined(separator: " ") }
  }
}

private struct Draft: View {
  @State private var text = "one\r\ntwo"

  var body: some View {
    Form($text, leaveWarning: "Discard?") {
      TextEditor("Text", text: $text)
    } onSubmit: { _ in
    }
    Link("Away", destination: "/safety/amount")
    output { text }
  }
}

private struct Password: View {
  @State private var password = "from-the-database"
  @State private var isShown = false

  var body: some View {
    if isShown {
      TextField("Password", text: $password)
    } else {
      SecureField("Password", text: $password)
    }
    Toggle("Show", isOn: $isShown)
    output { "\(password.count)" }
  }
}
