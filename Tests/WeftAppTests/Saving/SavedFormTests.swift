import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Profile: View {
  struct Account: Codable, Equatable {
    var name = "Ada"
    var age = 30
    var password = ""
  }

  struct Model: Codable {
    var account = Account()
    var keys = [["secret": "", "label": "spare"]]
    var pin: String?
  }

  @State var model = Model()

  var body: some View {
    form {
      input(.id("name")).bind($model.account.name)
      input(.id("age")).bind($model.account.age)
      SecureField("Password", text: $model.account.password)
      button { "Save" }
      button(.type(.reset)) { "Reset" }
    }
    .bind($model.account) { _ in }
    input(.id("key"), .type(.password)).on(.input) { model.keys[0]["secret"] = "<\($0.value)>" }
    form(.id("plain")) {
      input(.id("pin"), .name("pin"), .type(.password))
      button { "Unlock" }
    }
    .on(.submit) { model.pin = $0["pin"] }
    p { "\(model.account.password)|\(model.keys[0]["label"] ?? "")|\(model.pin ?? "")" }
  }
}

@Suite struct SavedFormTests {
  let store = ProbedStore()
  let page: TestPage

  init() async throws {
    page = try await TestPage(
      environment: { [store] in $0.sessionStore = store }, content: { Profile() })
  }

  @Test func aFormComesBackWithItsModelItsBaselineAndItsText() async throws {
    try await page.type("Grace", into: "#name")
    try await page.type("4o", into: "#age")
    for _ in 0..<2 { try await page.restart() }
    #expect(try page.findAll("#name, #age").map(\.value) == ["Grace", "4o"])
    #expect(try page.findAll("form[data-weft-changed]").count == 1)

    try await page.click(button: "Reset")
    #expect(try page.findAll("#name, #age").map(\.value) == ["Ada", "30"])
  }

  @Test func whatSecureFieldsWriteIsNeitherSavedNorShown() async throws {
    try await page.type("Grace", into: "#name")
    for password in ["hunt", "hunter2", "hunter23"] {
      try await page.type(password, into: .label("Password"))
      if password == "hunter2" { try await page.click(button: "Save") }
      try await page.passSavingTime()
    }
    try await page.type("hunted", into: "#key")
    try await page.type("hunting", into: "#pin")
    try await page.click(button: "Unlock")
    #expect(try page.find("p").text == "hunter23|spare|hunting")
    let inspected = page.withSession { "\($0.snapshot())" } ?? ""
    #expect(inspected.contains("Grace") && !inspected.contains("hunt"), "\(inspected)")

    try await page.restart(meanwhile: { page.link.hold(.events) })
    #expect(store.history.contains("Grace") && !store.history.contains("hunt"))
    #expect(try page.find("#name").value == "Grace")
    #expect(try page.find("p").text == "|spare|")

    // The browser sends what is still in the fields again.
    try await page.releaseLink()
    try await page.passSavingTime()
    #expect(try page.find("p").text == "hunter23|spare|")
    #expect(!store.history.contains("hunt"))
    #expect(page.savingProblems.isEmpty)
  }
}
