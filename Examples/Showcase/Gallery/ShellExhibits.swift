import Weft

struct ShellExhibits: View {
  var body: some View {
    Exhibit("Split view") { Storeroom() }
    Exhibit("Tabs") { OrderTabs() }
  }
}

private struct Storeroom: View {
  private static let shelves: KeyValuePairs = [
    "Yarns": ["Alpaca", "Merino", "Mohair", "Tussah silk"], "Dyes": ["Indigo", "Madder", "Weld"],
    "Tools": ["Heddle hook", "Shuttle"],
  ]

  @State private var shelf: String? = "Yarns"
  @State private var item: String?
  @State private var search = ""
  @State private var showsDetails = false

  var body: some View {
    NavigationSplitView {
      List(selection: $shelf) {
        Section("Shelves") {
          ForEach(Array(Self.shelves), id: \.key) { name, items in
            Label(name, systemImage: "archivebox").badge(items.count)
          }
        }
      }
      .accessibilityLabel("Shelves")
      .navigationSplitViewColumnWidth(170)
    } detail: {
      items
        .inspector(isPresented: $showsDetails) {
          Form {
            LabeledContent("Item", value: item ?? "None")
            LabeledContent("Shelf", value: shelf ?? "None")
          }
          .inspectorColumnWidth(200)
        }
        .searchable(text: $search, prompt: "Search the shelf")
        .toolbar {
          Button("Clear", systemImage: "xmark.circle") { item = nil }
          Toggle("Details", systemImage: "sidebar.right", isOn: $showsDetails).toggleStyle(.button)
        }
    }
    .frame(height: 340)
    .border(.separator)
    .cornerRadius(8)
  }

  @ViewBuilder private var items: some View {
    let all = Self.shelves.first { $0.key == shelf }?.value ?? []
    let found = all.filter { $0.lowercased().hasPrefix(search.lowercased()) }
    if found.isEmpty {
      ContentUnavailableView.search(text: search)
    } else {
      List(found, id: \.self, selection: $item) { Text($0) }.accessibilityLabel("Items")
    }
  }
}

private struct OrderTabs: View {
  @State private var remark = ""

  var body: some View {
    TabView {
      Tab("Summary", systemImage: "doc.text") { Text("Twelve metres of twill, due on Friday.") }
      Tab("Remarks", systemImage: "text.bubble") {
        TextField("Remark", text: $remark, axis: .vertical).lineLimit(2...5)
      }
      Tab("History", systemImage: "clock") { Text("Ordered, warped and woven.") }.badge(3)
    }
  }
}
