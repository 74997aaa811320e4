import Foundation
import Testing

@testable import WeftTesting

/// Saved state and patch logs name cells and handlers by paths, which lead through Weft's own views.
/// A change to a line of a fixture would lose users' state, or break their replays.
@Suite struct BuiltInPathTests {
  private static let events = [
    "click", "input", "blur", "submit", "reset", "keydown:Enter", "weft-dismiss", "weft-window",
  ]

  @Test func everyPathThroughABuiltInViewIsAsRecordedAndUnique() async throws {
    let paths = try await names(cell: \.path, handler: { $2.handlerPath(for: $0, on: $1) })
    #expect(try paths == lines(of: "stable-paths-2.txt"))
    #expect(Set(paths).count == paths.count)
  }

  /// The fixture lists what version 1 called the same cells and handlers, in the same order.
  @Test func everyPathOfVersion1LeadsToTheViewThatHadIt() async throws {
    let recorded = try lines(of: "stable-paths-1-in-order.txt")
    let old = Version1Paths(recorded)
    let found = try await names(cell: { old.name(of: $0) }, handler: old.name(ofHandlerFor:on:in:))
    #expect(found == recorded)
    #expect(try Set(lines(of: "stable-paths-1.txt")).subtracting(found) == [])
  }

  /// An unchanged page has all of its names, which would hide a wrong match behind the right one.
  @Test func noOtherViewAnswersToAPathOfVersion1() async throws {
    let recorded = try lines(of: "stable-paths-1-in-order.txt")
    for bit in 0..<10 {
      for parity in 0...1 {
        let some = recorded.indices.filter { $0 >> bit & 1 == parity }.map { recorded[$0] }
        let old = Version1Paths(some)
        let found = try await names(
          cell: { old.name(of: $0) }, handler: old.name(ofHandlerFor:on:in:))
        #expect(found == some)
      }
    }
  }

  @Test func aNameOfVersion1IsFoundAfterItsPrefix() async throws {
    let page = try await TestPage { List { Probe() } }
    let old = Version1Paths(["/a List/if[false]/Probe.value", "/b List/Probe.value"])
    let found = page.withSession { session in
      ["/a ", "/b ", ""].map { old.name(of: session.tree.cells[0], after: $0) }
    }
    #expect(found == ["/a List/if[false]/Probe.value", nil, nil])
  }

  @Test func addingABuiltInViewRenumbersNothingOfTheAuthors() async throws {
    let page = try await TestPage {
      EveryBuiltIn().containers
      EveryBuiltIn().controls
      EveryBuiltIn().lists
      Text("a") + Text("b")
      ProgressView()
      Optional(Probe())
      ForEach([1], id: \.self) { _ in Probe() }
    }
    let paths = page.withSession { $0.tree.statePaths } ?? []
    #expect(paths.contains("if[true]/Probe.value") && paths.contains("ForEach[1]/Probe.value"))
  }

  @Test func theBodyOfABuiltInViewShowsInNoPath() async throws {
    let content = Group {
      span().on(.click) {}
      Optional(Probe())
    }
    let page = try await TestPage {
      Plain(content: content)
      Elaborate(content: content)
    }
    let paths = page.withSession { session in
      session.tree.statePaths
        + session.tree.listeningIDs.sorted().compactMap {
          session.tree.handlerPath(for: "click", on: $0)
        }
    }
    #expect(
      paths == [
        "Card:header/if[true]/Probe.value", "Card#2:header/if[true]/Probe.value",
        "Card@click", "Card:header@click", "Card#2@click", "Card#2:header@click",
      ])
  }

  /// Names each cell in tree order, and then each handler in the order of ids.
  private func names(
    cell: (SavedCell) -> String?, handler: (String, Int, Tree) -> String?
  ) async throws -> [String] {
    let page = try await TestPage {
      EveryBuiltIn()
      EveryBranch()
    }
    let names = page.withSession { session in
      session.tree.cells.compactMap(cell)
        + session.tree.listeningIDs.sorted().flatMap { id in
          Self.events.compactMap { handler($0, id, session.tree) }
        }
    }
    return try #require(names)
  }

  private func lines(of fixture: String) throws -> [String] {
    let file = URL(filePath: #filePath).deletingLastPathComponent()
      .appending(path: "Fixtures/\(fixture)")
    return try String(contentsOf: file, encoding: .utf8).split(separator: "\n").map(String.init)
  }
}

private struct Plain<Content: View>: BuiltInView {
  static var pathStep: String { "Card" }

  let content: Content

  var body: some View {
    button().on(.click) {}
    content.authored(as: .header)
  }
}

/// The same view after a rewrite with conditions, helpers, state and other built-in views.
private struct Elaborate<Content: View>: BuiltInView {
  static var pathStep: String { "Card" }

  let content: Content
  @State private var isOpen = true

  var body: some View {
    if isOpen { AnyView(Button("Close") { isOpen = false }) }
    Section {
      if isOpen { Probe() }
      content.authored(as: .header)
    }
  }
}
