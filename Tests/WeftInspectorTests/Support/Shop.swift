import Weft
import WeftTesting

/// An app with a stylesheet, and a page for every path.
struct Shop: App {
  var routes: some Routes {
    Page("/*") { Shelf() }
  }

  var head: some View {
    link(.rel("stylesheet"), .href("/shop.css"))
  }
}

struct Shelf: View {
  @State var count = 0

  var body: some View {
    button(.id("add")) { "Add" }.on(.click) { count += 1 }
    output { String(count) }
    ForEach(0..<1000) { Item(number: $0) }
  }
}

struct Item: View, Equatable {
  let number: Int

  var body: some View { EmptyView() }
}

/// The bytes of a saved visit to the shop.
func savedLog(clicks: Int) async throws -> [UInt8] {
  let page = try await TestPage(Shop(), at: "/shelf")
  for _ in 0..<clicks { try await page.click(button: "Add") }
  return try page.log.bytes
}
