import Testing
import Weft
import WeftTesting

@testable import WeftInspector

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
    #expect(try page.texts(".view").isEmpty)
    #expect(try page.texts(".cause").count == 2)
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
