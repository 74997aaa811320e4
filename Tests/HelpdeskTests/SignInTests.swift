import Testing
import WeftTesting

@testable import Helpdesk

@Suite struct SignInTests {
  let desk: Desk

  init() async throws { desk = try await Desk() }

  private func signIn(_ page: TestPage, as name: String, _ password: String) async throws {
    try await page.type(name, into: .label("User name"))
    try await page.type(password, into: .label("Password"))
    try await page.click(button: "Sign in")
  }

  @Test(arguments: ["/", "/tickets/1", "/tickets/new", "/board", "/tickets.csv", "/files/1"])
  func aStrangerIsAskedToSignIn(url: String) async throws {
    #expect(try await desk.open(url, as: nil).url.hasPrefix("/sign-in?next="))
  }

  @Test func soIsAnAgentWhoNoLongerExists() async throws {
    #expect(try await desk.open("/tickets.csv", as: "agent99").url.hasPrefix("/sign-in"))
  }

  @Test func whatThePageSaysLeadsInAndOnToTheWantedPage() async throws {
    let page = try await desk.open("/tickets?status=open", as: nil)
    let hints = try page.texts("span[style*=700]")
    try await signIn(page, as: " \(hints[1].uppercased()) ", hints[2])
    #expect(page.url == "/tickets?status=open")

    try await page.click(button: "Agent 6")
    try await page.click(menuItem: "Sign out")
    try await page.visit("/board")
    #expect(page.url == "/sign-in?next=%2Fboard")
  }

  @Test(arguments: [("agent1", "HELPDESK-DEMO"), ("' OR 1=1 --", Demo.password)])
  func aWrongNameAndAWrongPasswordReadTheSame(name: String, password: String) async throws {
    let page = try await desk.open("/sign-in", as: nil)
    try await signIn(page, as: name, password)
    #expect(try page.texts(".weft-message") == ["The user name or the password is wrong."])
  }

  @Test func aNameGetsFiveAttemptsInAMinute() async throws {
    let attempts = Shared(SignInAttempts())
    let page = try await TestPage(Helpdesk(), at: "/sign-in", startsUp: false) { environment in
      (environment.store, environment.signInAttempts) = (Recorded(desk.store), attempts)
      let now = environment.clock.date
      for _ in 1...4 { #expect(attempts.update { $0.admit("agent1", at: now) }) }
    }
    try await signIn(page, as: "agent1", "fifth guess")
    #expect(page.text.contains("is wrong"))
    try await signIn(page, as: "Agent1", Demo.password)
    #expect(page.text.contains("Too many attempts"))

    try await page.advanceClock(by: .seconds(60))
    try await page.click(button: "Sign in")
    #expect(page.url == "/tickets")
  }
}
