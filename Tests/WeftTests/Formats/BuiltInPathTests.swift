import Foundation
import Testing

@testable import WeftTesting

/// Saved state and patch logs name cells and handlers by paths, which lead through Weft's own views.
/// The fixture may gain lines. Losing one would lose users' state, or break their replays.
@Suite struct BuiltInPathTests {
  @Test func everyPathThroughABuiltInViewStillExists() async throws {
    let page = try await TestPage { EveryBuiltIn() }
    let events = ["click", "input", "blur", "submit", "reset", "keydown:Enter", "weft-dismiss"]
    let paths = page.server.withSession { session in
      session.tree.statePaths
        + page.client.dom.nodes.keys.flatMap { id in
          (events + ["weft-window"]).compactMap { session.tree.handlerPath(for: $0, on: id) }
        }
    }
    let fixture = URL(filePath: #filePath).deletingLastPathComponent()
      .appending(path: "Fixtures/stable-paths-1.txt")
    let pinned = try String(contentsOf: fixture, encoding: .utf8).split(separator: "\n")
    #expect(pinned.count > 50)
    #expect(Set(pinned.map(String.init)).subtracting(paths ?? []).sorted() == [])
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
    let paths = page.server.withSession { $0.tree.statePaths } ?? []
    #expect(paths.contains("if[true]/Probe.value") && paths.contains("ForEach[1]/Probe.value"))
  }
}

private struct Probe: View {
  @State var value = 0

  var body: some View { "\(value)" }
}

private struct Item: Identifiable {
  let id: Int
}

private struct Unit: Logic {
  @State var value = 0

  func render(in context: Context) -> Int { value }
}

private struct Wrapping: ViewModifier {
  func body(content: Content) -> some View { content }
}

private struct EveryBuiltIn: View {
  @State var text = ""
  @State var number = 0
  @State var isOn = true
  @State var date = Date(timeIntervalSince1970: 0)
  @State var order = [ColumnSort(\Item.id)]
  let items = [Item(id: 7)]

  var body: some View {
    containers
    controls
    lists
    readers
  }

  @ViewBuilder var containers: some View {
    VStack { HStack { ZStack { ScrollView { Group { Probe() } } } } }
    Probe().padding().frame(width: 9).background(.red).overlay { Probe() }
    Probe().background(.red, in: Capsule())
    Probe().static()
    Probe().disabled(false)
    Probe().modifier(Wrapping())
    Probe().followedByFieldMessage()
    AnyView(Probe())
    Portal { Probe() }
    ErrorBoundary(content: Probe.init) { _, _ in EmptyView() }
    Link(destination: "/") { Probe() }
    EmptyView().sheet(isPresented: $isOn) { Probe() }
    EmptyView().alert("A", isPresented: $isOn, actions: { Button("B") {} }, message: Probe.init)
  }

  @ViewBuilder var controls: some View {
    Button(action: {}, label: Probe.init)
    Form { Probe() }
    Form($text) {
      Probe()
      TextField("A", text: $text).onSubmit {}
      TextField("", value: $number)
      SecureField("A", text: $text)
      TextEditor("A", text: $text)
      Toggle(isOn: $isOn, label: Probe.init)
      Slider("A", value: $number)
      DatePicker("A", selection: $date)
      Picker("A", selection: $number) { Text("0").tag(0) }
      Picker("A", selection: $number) { Probe().tag(0) }.pickerStyle(.radioGroup)
    } onSubmit: { _ in
    }
  }

  @ViewBuilder var lists: some View {
    List { Section(content: Probe.init, header: Probe.init, footer: Probe.init) }
    List(items) { _ in Probe() }.lazy()
    Table(items, sortOrder: $order) { TableColumn("A", value: \.id) { _ in Probe() } }
    Table(items) { TableColumn("A") { _ in Probe() } }.lazy()
    LazyVGrid(columns: []) { ForEach(items) { _ in Probe() } }
    LazyHGrid(rows: []) { Probe() }
    Feed(FeedItems([1])) { _ in Probe() }
    PagedSource { _ in
      items
    } content: {
      ForEach($0) { _ in Probe() }
    }
  }

  @ViewBuilder var readers: some View {
    SharedReader(Shared(0)) { _ in Probe() }
    PresenceReader(Presence<Int>("room")) { _ in Probe() }
    LogicView(Unit()) { _ in Probe() }
  }
}
