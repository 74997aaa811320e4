import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

private struct Notes: View {
  struct Note: Codable, Identifiable {
    var id = UUID()
    var stars = 0
  }

  var showsIDs = false
  @State var notes = [Note(), Note(), Note()]

  var body: some View {
    ul {
      ForEach($notes) { $note in
        li(.data("id", showsIDs ? "\(note.id)" : "")) { "\(note.stars)" }.on(.click) {
          note.stars += 1
        }
      }
    }
    button { "Reverse" }.on(.click) { notes.reverse() }
  }
}

enum DrawerProblem: Error { case stuck, full }

private struct Drawer: View {
  let store: Recorded<Locked<[UUID]>>
  @State var ids: [UUID] = []
  @State var opened: UUID?
  @State var isFull = false

  var body: some View {
    Button("Add") {
      let id = UUID()
      try await store.answer(to: "add", about: id) { $0.withLock { $0.append(id) } }
      ids = try await store.answer(to: "all") { $0.withLock { $0 } }
      opened = id
    }
    Button(isFull ? "Full" : "Overfill") {
      do {
        try await store.answer(to: "overfill") { _ in throw DrawerProblem.full }
      } catch DrawerProblem.full {
        isFull = true
      }
    }
    ul { ForEach(ids, id: \.self) { id in li { id == opened ? "open" : "closed" } } }
  }
}

private struct Refusal: Codable, Error {
  let reason: String
}

struct OutOfStock: Codable, Error {
  let left: Int
}

/// A service whose answers a test hands out by itself.
private final class Catalog: Sendable {
  private let waiting = Locked<[String: CheckedContinuation<String, any Error>]>([:])

  func search(_ word: String) async throws -> String {
    try await withCheckedThrowingContinuation { continuation in
      waiting.withLock { $0[word] = continuation }
    }
  }

  func answer(_ word: String, with result: Result<String, any Error>) {
    waiting.withLock { $0.removeValue(forKey: word) }?.resume(with: result)
  }
}

private struct Search: View {
  /// This is nil in a replay, which must not ask it.
  let catalog: Recorded<Catalog?>
  @State var results: [String] = []

  var body: some View {
    p { results.joined(separator: ",") }
    ForEach(["a", "b"], id: \.self) { word in
      button { word }.on(.click) {
        do {
          let found = try await catalog.answer(to: "search") {
            try await $0?.search(word) ?? "asked"
          }
          results.append(found)
        } catch let error as OutOfStock {
          results.append("\(error.left) left")
        } catch {
          results.append("\(error)")
        }
      }
    }
  }
}

private struct Site: App {
  struct Props: Codable {
    let step: Int
  }

  struct Stored: View {
    @AppStorage("visits") var visits = 0
    @SceneStorage("draft") var draft = 0

    var body: some View {
      button { "\(visits) \(draft)" }.on(.click) {
        visits += 1
        draft += 10
      }
    }
  }

  var names = Recorded<String?>(nil)

  var routes: some Routes {
    Page("/") { a(.href("/tally")) { "Tally" } }
    Page("/tally") { Tally() }
    Page("/stored") { Stored() }
    Guard { _ in
      guard try await names.answer(to: "guard", { $0 }) != nil else { throw HTTPError(.forbidden) }
    } routes: {
      Page("/named") { _ in
        let name = try await names.answer(to: "loader") { $0 }
        return div {
          h1 { name ?? "" }
          Tally()
        }
      }
    }
    Island("tally") { (props: Props) in Tally(step: props.step) }
  }
}

/// What a log has to hold, beside events, for a visit to replay on unchanged code.
@Suite(.hidesExpectedFailures) struct ReplayFidelityTests {
  private let folder = ScratchFolder()

  @Test(arguments: [false, true]) func rowsWithGeneratedKeysAreFoundAgain(showsIDs: Bool)
    async throws
  {
    let page = try await TestPage { Notes(showsIDs: showsIDs) }
    for target: TestQuery in ["li:nth-child(3)", "button", "li:nth-child(1)", "li:nth-child(2)"] {
      try await page.click(target)
    }
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) {
      Notes(showsIDs: showsIDs)
    }
    #expect(replayed.text == "2 1 0 Reverse")
  }

  @Test func idsHaveToBeRenamedConsistently() async throws {
    func pair(_ first: UUID, _ second: UUID) -> some View {
      div {
        p { "\(first)" }
        p { "\(second)".lowercased() }
      }
    }
    let (old, new) = (UUID(), UUID())
    let path = try folder.save(await TestPage { pair(old, old) }.log.bytes)
    try await TestPage.replay(path) { pair(new, new) }
    let message = await failure {
      try await TestPage.replay(path) { pair(new, UUID()) }
    }
    #expect(message.contains("-     <p>\(new.uuidString.lowercased())</p>"))
  }

  @Test func answersComeBackInTheirRecordedOrder() async throws {
    let catalog = Catalog()
    let page = try await TestPage { Search(catalog: Recorded(catalog)) }
    for word in ["a", "b"] { try await page.click(button: word) }
    for word in ["b", "a"] {
      catalog.answer(word, with: .success(word.uppercased()))
      try await page.settle()
    }
    let errors: [any Error] = [OutOfStock(left: 2), Refusal(reason: "closed")]
    for error in errors {
      try await page.click(button: "a")
      catalog.answer("a", with: .failure(error))
      try await page.settle()
    }
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) {
      Search(catalog: Recorded(nil))
    }
    #expect(try replayed.find("p").text == #"B,A,2 left,Refusal(reason: "closed")"#)

    try await replayed.click(button: "b")
    #expect(try replayed.find("p").text.hasSuffix("asked"))
  }

  @Test func guardsAndLoadersGetTheirAnswers() async throws {
    let page = try await TestPage(Site(names: Recorded("Ada")), at: "/named")
    for _ in 1...2 {
      try await page.advanceClock(by: .seconds(10))
      try await page.click("button")
    }
    #expect(try await TestPage.replay(folder.save(page.log.bytes), in: Site()).text == "Ada 2 Add")
  }

  @Test func aLogThatBeginsAfterARestartReplays() async throws {
    let page = try await TestPage(Site(), at: "/tally", user: "ada")
    try await page.click("button")
    try await page.restart()
    try await page.click("button")
    #expect(
      try await TestPage.replay(folder.save(page.log.bytes), in: Site(), user: "ada").text
        == "2 Add")
  }

  @Test func storedValuesComeFromTheLog() async throws {
    let page = try await TestPage(Site(), at: "/stored")
    try await page.click("button")
    try await page.reload()
    try await page.click("button")
    #expect(page.text == "2 20")
    #expect(try await TestPage.replay(folder.save(page.log.bytes), in: Site()).text == "2 20")
  }

  @Test func aLogFromUnderAPrefixReplays() async throws {
    let page = try await TestPage(Site(), at: "/shop/") {
      $0.prefix = PathPrefix("shop") ?? PathPrefix.none
    }
    try await page.click("a")
    try await page.click("button")
    let replayed = try await TestPage.replay(folder.save(page.log.bytes), in: Site())
    #expect(replayed.url == "/shop/tally" && replayed.text == "1 Add")
  }

  @Test func anIslandReplays() async throws {
    let page = try await TestPage(Site(), island: "tally", props: Site.Props(step: 5))
    try await page.click("button")
    #expect(try await TestPage.replay(folder.save(page.log.bytes), in: Site()).text == "5 Add")
  }

  @Test(arguments: [
    ("b a 1", "only the order differs"), ("a b 25", "only numbers differ"),
    ("c", "outside the log"),
  ])
  func aDifferenceNamesItsLikelyCause(today: String, cause: String) async throws {
    let path = try folder.save(await TestPage { p { "a b 1" } }.log.bytes)
    let message = await failure {
      try await TestPage.replay(path) { p { today } }
    }
    #expect(message.contains(cause))
  }

  @Test func anIDThatWentToAServiceComesBackAsTodays() async throws {
    let page = try await TestPage { Drawer(store: Recorded(Locked([]))) }
    for _ in 1...2 { try await page.click(button: "Add") }
    let path = try folder.save(page.log.bytes)
    let replayed = try await TestPage.replay(path) { Drawer(store: Recorded(Locked([UUID()]))) }
    #expect(try replayed.findAll("li").map(\.text) == ["closed", "open"])
  }

  @Test func aPlainEnumComesBackAsTheErrorThatItWas() async throws {
    let page = try await TestPage { Drawer(store: Recorded(Locked([]))) }
    try await page.click(button: "Overfill")
    let path = try folder.save(page.log.bytes)
    #expect(
      try await TestPage.replay(path) { Drawer(store: Recorded(Locked([]))) }.text.contains("Full"))
  }

  @Test func aSubstituteGoesByItsFieldsLabelToo() async throws {
    struct Door: View {
      @State var password = ""

      var body: some View {
        SecureField("Password", text: $password)
        Text("\(password.count)")
      }
    }
    let page = try await TestPage { Door() }
    try await page.type("hunter2", into: .label("Password"))
    let path = try folder.save(page.log.bytes)
    let replayed = try await TestPage.replay(path, substitutes: ["password": "1234567"]) { Door() }
    #expect(replayed.text.hasSuffix("7"))
  }

  @Test func aNewErrorIsNotAccepted() async throws {
    let page = try await TestPage { Button("Go") {} }
    try await page.click("button")
    let bytes = try page.log.bytes
    let path = try folder.save(bytes)
    let message = await TestPage.$acceptsChanges.withValue(true) {
      await failure {
        try await TestPage.replay(path) { Button("Go") { throw Mishap() } }
      }
    }
    #expect(message.contains("it is not accepted"))
    #expect(try PatchLog(contentsOfFile: path).bytes == bytes)
  }

  @Test func acceptingKeepsTheEventsAndTakesTodaysPages() async throws {
    let page = try await TestPage { Tally() }
    for _ in 1...2 { try await page.click("button") }
    let path = try folder.save(page.log.bytes)
    try await TestPage.$acceptsChanges.withValue(true) {
      _ = try await TestPage.replay(path) { Tally(step: 3) }
    }
    #expect(try PatchLog(contentsOfFile: path).page().text == "6 Add")
    #expect(try await TestPage.replay(path) { Tally(step: 3) }.text == "6 Add")
  }
}
