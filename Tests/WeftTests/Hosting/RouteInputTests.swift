import Foundation
import Testing
import Weft
import WeftTesting

private let noteID = UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F")!

private enum Shelf: String { case top }

private struct Note: Codable {
  let text: String
  let due: Date
}

private struct Chooser: View {
  @QueryParameter("id") var chosen: UUID?

  var body: some View { button { chosen?.uuidString ?? "none" }.on(.click) { chosen = noteID } }
}

private struct Notes: App {
  struct Unclosed: Error {}

  let errors = Shared<[String]>([])

  var routes: some Routes {
    Route(.post, "/echo") { try .json($0.json(as: Note.self), status: .created) }
    Route(.get, "/urgent") { try .text("\($0.query("is", as: Bool.self) == true)") }
    Route(.get, "/:shelf/:id") { request in
      let path = try (
        request.parameter("shelf", as: Shelf.self), request.parameter("id", as: UUID.self)
      )
      let query = try (request.query("shelf", as: Shelf.self), request.query("id", as: UUID.self))
      return .text("\(path == (.top, noteID)) \(query == (.top, noteID))")
    }
    Layout { content in
      main { content }
    } routes: {
      Page("/") { Chooser() }
    }
  }

  func startUp(_ environment: inout AppEnvironment) { environment.log = Log { _ in } }

  func shutDown(_ environment: AppEnvironment) async throws { throw Unclosed() }

  func report(_ error: any Error) { errors.update { $0.append("\(error)") } }
}

@Suite(.timeLimit(.minutes(1))) struct RouteInputTests {
  private func answer(_ request: Request) async throws -> String {
    var answer = ""
    try await MemoryHost.run(Notes()) { host in
      let response = await host.respond(to: request)
      answer = "\(response.status.code) \(String(decoding: response.body, as: UTF8.self))"
    }
    return answer
  }

  @Test(arguments: [
    (
      #"{"text":"é/","due":"1970-01-01T00:01:40.500Z"}"#, "201",
      #"{"due":"1970-01-01T00:01:40.500Z","text":"é/"}"#
    ),
    (
      "\u{FEFF}{\"text\":\"\",\r\n\"due\":\"1970-01-01T01:01:40+01:00\"}\n", "201", "T00:01:40.000Z"
    ),
    (#"{"text":"","due":"2030-02-31T00:00:00Z"}"#, "400", #""due""#),
    (#"{"text":"","due":"2030-02-28T25:00:00Z"}"#, "400", #""due""#),
    (#"{"text":"a"}"#, "400", #"The body does not decode as Note: nothing is at "due""#),
    (#"{"text":"#, "400", "is not valid"), (String(repeating: "[", count: 65), "400", "64 levels"),
  ])
  func jsonComesInAndGoesOut(body: String, status: String, part: String) async throws {
    let headers: HTTPHeaders = ["Content-Type": "Application/JSON; charset=utf-8"]
    let answer = try await answer(
      Request(method: .post, target: "/echo", headers: headers, body: Array(body.utf8)))
    #expect(answer.hasPrefix(status) && answer.contains(part), "\(answer)")
  }

  @Test func jsonMustBeSentAsSuch() async throws {
    #expect(try await answer(Request(method: .post, target: "/echo")).hasPrefix("415"))
  }

  @Test(arguments: [
    ("/top/\(noteID)?shelf=top&id=+\(noteID.uuidString.lowercased())", "200 true true"),
    ("/top/\(noteID)?id=", "200 true false"), ("/top/7", "404"), ("/low/\(noteID)", "404"),
    ("/top/\(noteID)?shelf=+Top&id=\(noteID)", "200 true true"), ("/urgent?is=on", "200 true"),
    ("/urgent?is=TRUE", "200 true"), ("/urgent?is=0", "200 false"), ("/urgent?is=maybe", "400"),
    ("/top/\(noteID)?id=7", "400"), ("/top/\(noteID)?shelf=low", "400"),
  ])
  func parametersAreUUIDsAndEnums(target: String, start: String) async throws {
    #expect(try await answer(Request(target: target)).hasPrefix(start))
  }

  @Test func aQueryParameterIsAUUID() async throws {
    let page = try await TestPage(Notes(), at: "/?id=7")
    #expect(try page.find("main").text == "none")
    try await page.click("button")
    #expect(page.url == "/?id=\(noteID)" && page.text == "\(noteID)")
  }

  @Test func anErrorAtShutdownIsReported() async throws {
    let app = Notes()
    try await MemoryHost.run(app) { _ in }
    #expect(app.errors.value == ["Unclosed()"])
  }
}
