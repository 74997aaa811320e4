import Testing
import Weft

@testable import WeftInspector
@testable import WeftTesting

@Observable private final class Model {
  var total = 3
}

struct InspectorPageTests {
  @Test func followsALiveTabUntilItCloses() async throws {
    let shop = try InspectedShop()
    let page = try await TestPage(inspecting: shop.inspector)
    #expect(page.text.contains("No tabs yet"))

    let tab = try #require(await shop.connect(to: "/shelf"))
    await shop.click(in: tab, eventNumber: 1)
    try await page.catchUp { try page.texts(".state") == ["count 1"] && page.text.contains("of 1") }
    #expect(try page.texts(".cause") == ["click on button#add \"Add\"", "first paint"])
    #expect(try page.texts(".handler") == ["Shelf@click"])
    #expect(try page.texts(".render") == ["Shelf Shelf.count changed"])
    #expect(try page.texts(".patch") == ["set text in output to \"1\""])
    #expect(try page.texts(".latency").count == 1)

    await shop.close(tab)
    try await page.catchUp { try page.texts(".badge") == ["closed"] }
    #expect(try page.texts(".state") == ["count 1"])
    #expect(try page.texts(".cause").count == 2)
  }

  @Test func showsTheStateAtAnEarlierStep() async throws {
    let shop = try InspectedShop()
    let tab = try #require(await shop.connect(to: "/shelf"))
    for number in 1...3 { await shop.click(in: tab, eventNumber: number) }
    let page = try await TestPage(inspecting: shop.inspector)
    try await page.catchUp { page.text.contains("of 3") }
    for step in [1, 0, 2] {
      try await page.type("\(step)", into: .label("Step"))
      #expect(try page.texts(".state") == ["count \(step)"])
    }
    await shop.close(tab)
  }

  @Test func opensAFailureAndOffersItAsATest() async throws {
    let shop = try InspectedShop()
    let bytes = try await savedLog(clicks: 1) + Array(#"{"t":0,"failed":"Mishap: no luck"}"#.utf8)
    shop.inspector.addFailure(bytes, name: "failure-1.jsonl")
    let page = try await TestPage(inspecting: shop.inspector)
    #expect(try page.texts(".warning") == ["It ends in Mishap: no luck"])
    let test = try await shop.respond(
      to: #require(page.find(.role("link", name: "Show as test"))["href"]))
    #expect(test.bodyText.contains(#"try await page.click(button: "Add")"#))
  }

  @Test func showsWrappersByTheirValuesAndNamesTheirChanges() async throws {
    struct Settings: View {
      @AppStorage("theme") var theme = "light"
      @SceneStorage("draft") var draft = 1
      @QueryParameter("page") var number = 2
      @Coordinator var model = Model()

      var body: some View { button { theme }.on(.click) { theme = "dark" } }
    }
    let page = try await TestPage { Settings() }
    try await page.click("button")
    let view = try #require(page.withSession { $0.snapshot() }?.first)
    #expect(view.props.isEmpty)
    #expect(
      view.state.map { "\($0.name) \($0.value)" } == [
        #"theme "dark""#, "draft 1", "number 2", "model Model(total: 3)",
      ])
    #expect(page.recording.notes.last?.renders.map(\.cause) == [.state(#"@AppStorage("theme")"#)])
  }

  @Test func showsAWindowOfALargeTree() async throws {
    let shop = try InspectedShop()
    let tab = try #require(await shop.connect(to: "/shelf"))
    let page = try await TestPage(inspecting: shop.inspector)
    try await page.catchUp { try !page.texts(".omitted").isEmpty }
    #expect(try page.texts(".omitted") == ["900 more views"])
    #expect(try page.texts(".key").last == "key 99")
    #expect(try page.texts(".prop").last == "number 99")

    try await page.click(button: "Show more")
    try await page.catchUp { try page.texts(".omitted") == ["800 more views"] }
    await shop.close(tab)
  }

  @Test func showsAWindowOfALongLogAroundTheChosenStep() async throws {
    let inspector = Inspector()
    let id = try inspector.open(await savedLog(clicks: 120), name: "long.jsonl")
    let page = try await TestPage(inspecting: inspector)
    #expect(try page.texts(".number") == (71...120).reversed().map(String.init))

    try await page.click(button: "71 earlier steps")
    #expect(try page.texts(".chosen .number") == ["70"])

    try await page.type("3", into: .label("Step"))
    #expect(try page.texts(".patch") == ["set text in output to \"3\""])
    #expect(try page.find(.css("iframe"))["data-src"] == "\(Inspector.logPath(id))/3")

    try await page.click(button: "Latest")
    #expect(try page.texts("#step") == ["Step 120 of 120"])
  }

  @Test func aNewTabDoesNotDisplaceOneThatIsBeingRead() async throws {
    let inspector = Inspector()
    let log = try await savedLog(clicks: 2)
    _ = try inspector.open(log, name: "first")
    let page = try await TestPage(inspecting: inspector)
    try await page.type("1", into: .label("Step"))

    _ = try inspector.open(log, name: "second")
    try await page.catchUp { try page.texts(".tab strong") == ["second", "first"] }
    #expect(try page.texts("main h2") == ["first"])
  }

  @Test func saysWhenAFileIsCutOff() async throws {
    let inspector = Inspector()
    _ = try inspector.open(await savedLog(clicks: 2).dropLast(5), name: "cut.jsonl")
    let page = try await TestPage(inspecting: inspector)
    #expect(try page.texts(".warning") == ["The log is cut off; its last line is left out."])
    #expect(try page.texts("#step") == ["Step 1 of 1"])
  }
}
