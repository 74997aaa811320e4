import Foundation
import WeftTesting

// The fixtures of stable paths were recorded from these views, so the views must stay as they are.

struct Probe: View {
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

struct EveryBuiltIn: View {
  @State var text = ""
  @State var number = 0
  @State var isOn = true
  @State var date = Date(timeIntervalSince1970: 0)
  @State fileprivate var order = [ColumnSort(\Item.id)]
  fileprivate let items = [Item(id: 7)]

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

/// The branches of built-in views that ``EveryBuiltIn`` does not take, and names that could mislead.
struct EveryBranch: View {
  @State var text = ""
  @State var number = 0
  @State var numbers: Set<Int> = []
  @State var isOn = true
  @State var date = Date(timeIntervalSince1970: 0)
  @State fileprivate var item: Named? = Named(id: "a/b]")
  @State fileprivate var order = [ColumnSort(\Named.id)]
  fileprivate let items = ["x]/if[false]", #"\%?N"#, "two words"].map(Named.init)

  var body: some View {
    controls
    pickers
    bindings
    lists
    pagers
    presentations
    namesakes
  }

  @ViewBuilder var controls: some View {
    SecureField("", text: $text)
    TextEditor(text: $text)
    Toggle("", isOn: $isOn)
    Slider(value: $number)
    Slider(value: $number) { content }
    DatePicker("", selection: $date)
    Button(action: {}, label: { AnyView(Probe()) })
    Form { content }
    Form($text, content: { content }, onSubmit: { _ in })
    ErrorBoundary(content: { content }, fallback: { _, _ in EmptyView() })
    ErrorBoundary(content: Failing.init) { _, _ in content }
  }

  @ViewBuilder var pickers: some View {
    ForEach(["", "A"], id: \.self) { title in
      ForEach([PickerStyle.automatic, .menu, .radioGroup, .segmented], id: \.self) { style in
        Picker(title, selection: $number) { Probe().tag(0) }.pickerStyle(style)
        Picker(title, selection: $numbers) { ForEach([1], id: \.self) { Text("\($0)") } }
          .pickerStyle(style)
      }
    }
  }

  @ViewBuilder var bindings: some View {
    input().bind($text)
    textarea().on(.click) {}.bind($text)
    input().bind($isOn)
    select { option { content }.tag(0) }.bind(selection: $number)
    fieldset {
      input().tag(0)
      content
    }
    .on(.click) {}.bind(selection: $number)
    form {
      content
      input().bind($text)
    }
    .on(.click) {}.bind($text) { _ in }
    content.followedByFieldMessage()
  }

  @ViewBuilder var lists: some View {
    List { content }
    List(items) { _ in AnyView(Probe()) }
    List(items) { _ in content }.lazy()
    Section(content: { content }, header: { content }, footer: { content })
    Section { Section { content } }
    Table(items, sortOrder: $order) {
      TableColumn("A", value: \.id)
      TableColumn("B", value: \.id) { _ in content }
    }
    Table(items) { TableColumn("A") { _ in content } }.lazy()
    LazyVGrid(columns: []) { content }
    LazyHGrid(rows: []) { ForEach(items) { _ in Probe() } }
    Feed(FeedItems([1, 2])) { _ in content }
    SharedReader(Shared(0)) { _ in content }
  }

  @ViewBuilder var pagers: some View {
    PagedSource(load: { _ in items }, content: { _ in content })
    PagedSource(load: fail) { _ in Probe() }
    PagedSource(load: fail) { List($0) { _ in Probe() } }
    PagedSource(load: fail) { Table($0) { TableColumn("A", value: \.id) } }
    PagedSource(load: fail) { rows in LazyVGrid(columns: []) { ForEach(rows) { _ in Probe() } } }
  }

  @ViewBuilder var presentations: some View {
    EmptyView().sheet("A", item: $item) { _ in
      content
      dialog().presented($isOn)
    }
    EmptyView().alert("A", isPresented: $isOn, actions: { content }, message: { content })
    EmptyView().alert("A", isPresented: $isOn, message: { content })
  }

  @ViewBuilder var namesakes: some View {
    Own.Section { Section { Own.List { List { Probe() } } } }
    Own.Form { Form { Own.Table { Probe() } } }
    Own.Alert { Own.Modal { Portal { Probe() } } }
    Own.Modal { EmptyView().sheet(isPresented: $isOn) { Own.Modal { Portal { Probe() } } } }
  }

  /// Something of each kind that version 1 numbered together with a built-in view's own.
  @ViewBuilder private var content: some View {
    span().on(.click) {}
    if isOn { Probe() }
    if !isOn { "" } else { Probe() }
    span().on(.click) {}
    Probe()
  }

  private func fail(_ loaded: [Named]) throws -> [Named] { throw CancellationError() }
}

private struct Named: Identifiable {
  let id: String
}

private struct Failing: View {
  var body: some View {
    get throws {
      if Bool("true") == true { throw CocoaError(.fileNoSuchFile) }
      return EmptyView()
    }
  }
}

/// An author's views that have the names of Weft's, and bodies like those of version 1.
private enum Own {
  struct Section<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self != Never.self { content } else { content } }
  }

  struct List<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self == Never.self { content } else { content } }
  }

  struct Form<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self == Never.self { content } else { content } }
  }

  struct Table<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self == Never.self { content } else { content } }
  }

  struct Alert<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self != Never.self { content } else { content } }
  }

  struct Modal<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View { if Content.self != Never.self { content } else { content } }
  }
}

/// The page of the logs named `order.jsonl`, whose events and messages pass through built-in views.
struct OrderForm: View {
  private static let orders = Topic<String>("orders")

  @State private var name = ""
  @State private var size = 1
  @State private var isConfirming = false
  @State private var placed: [String] = []
  @Environment(\.publish) private var publish

  var body: some View {
    Form($name) {
      Section("Order") {
        TextField("Name", text: $name.validated(.required))
        Picker("Size", selection: $size) { ForEach(1..<3) { Text("Size \($0)") } }
          .pickerStyle(.radioGroup)
      }
      Button("Order", role: .submit)
    } onSubmit: { _ in
      isConfirming = true
    }
    .alert("Sure?", isPresented: $isConfirming) {
      Button("Yes") { publish("\(name) \(size)", to: Self.orders) }
    }
    List { Text(placed.joined()).onReceive(Self.orders) { placed.append($0) } }
  }

  static func visit() async throws -> TestPage {
    let page = try await TestPage { OrderForm() }
    try await page.type("Ada", into: .label("Name"))
    try await page.check(.label("Size 2"))
    try await page.click(button: "Order")
    try await page.click(button: "Yes")
    return page
  }
}
