import Foundation
import Testing
import WeftTesting

@testable import Showcase

@Suite struct SignUpTests {
  func signUp(email: String) async throws -> TestPage {
    let page = try await TestPage(Showcase(), at: "/form")
    try await page.type("Ada", into: .label("Name"))
    try await page.type("ada", into: .label("User name"))
    try await page.type(email, into: .label("E-mail"))
    try await page.type("correct horse", into: .label("Password"))
    try await page.type("correct horse", into: .label("Password again"))
    try await page.select("Peru", in: .label("Country"))
    try await page.click(button: "Add a teammate")
    try await page.type("bo@example.org", into: "#teammate-1")
    try await page.check(.label("I accept the terms"))
    try await page.click(button: "Sign up")
    try await page.advanceClock(by: .seconds(1))
    return page
  }

  @Test func aCompleteFormSignsUpAndEmpties() async throws {
    let page = try await signUp(email: "ada@example.org")
    #expect(try page.find("#welcome").text == "Welcome, Ada!")
    #expect(try page.findAll("#name, #password, #country").map(\.value) == ["", "", ""])
    #expect(try page.findAll(".weft-message, [data-weft-changed]").isEmpty)
  }

  @Test func aKnownAddressIsRefusedOnItsField() async throws {
    let page = try await signUp(email: "Taken@example.org")
    #expect(try page.find("#email + .weft-message").text == "This address has an account already.")
    #expect(try page.find("#name").value == "Ada")
  }

  @Test func theLogOfASignUpHoldsNoPasswordAndReplays() async throws {
    let bytes = try await signUp(email: "ada@example.org").log.bytes
    #expect(!String(decoding: bytes, as: UTF8.self).contains("horse"))
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }

    let page = try await TestPage.replay(
      file.path(), in: Showcase(),
      substitutes: ["password": "any other", "confirmation": "any other"])
    #expect(try page.find("#welcome").text == "Welcome, Ada!")
  }
}
