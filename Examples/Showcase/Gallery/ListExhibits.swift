import Weft

/// Lists, a table, grids, a paged source and a feed.
struct ListExhibits: View {
  var body: some View {
    Exhibit("List styles") { ListStyles() }
    Exhibit("Table") { FibreTable() }
    Exhibit("Vertical grid") {
      ScrollView {
        LazyVGrid(columns: [GridItem(.adaptive(minimum: 64))]) {
          ForEach(1..<10_001) { Tile(number: $0) }
        }
      }
      .frame(height: 200)
      .accessibilityLabel("Tiles in rows")
    }
    Exhibit("Horizontal grid") {
      ScrollView(.horizontal) {
        LazyHGrid(rows: [GridItem(.fixed(48)), GridItem(.fixed(48))]) {
          ForEach(1..<10_001) { Tile(number: $0).frame(width: 72) }
        }
      }
      .accessibilityLabel("Tiles in columns")
    }
    Exhibit("Paged source") { Orders() }
    Exhibit("Feed") { Conversation() }
  }
}

private struct ListStyles: View {
  @State private var style = ListStyle.insetGrouped

  var body: some View {
    VStack(alignment: .leading, spacing: 16) {
      Picker("List style", selection: $style) {
        Text("Default").tag(ListStyle.automatic)
        Text("Plain").tag(ListStyle.plain)
        Text("Inset").tag(ListStyle.inset)
        Text("Grouped").tag(ListStyle.grouped)
        Text("Inset grouped").tag(ListStyle.insetGrouped)
      }
      List {
        Section("Plant") { rows(Fibre.all.filter { $0.origin == "Plant" }.prefix(3)) }
        Section("Animal") {
          rows(Fibre.all.filter { $0.origin == "Animal" }.prefix(2))
        } footer: {
          Text("Wash these cold.")
        }
      }
      .listStyle(style)
    }
  }

  private func rows(_ fibres: ArraySlice<Fibre>) -> some View {
    ForEach(fibres) { fibre in
      HStack {
        Text(fibre.id)
        Spacer()
        Text("\(fibre.width) µm").foregroundStyle(.secondary)
      }
    }
  }
}

private struct Fibre: Identifiable {
  let id: String
  let origin: String
  let width: Int

  static let all = [
    Fibre(id: "Cotton", origin: "Plant", width: 16), Fibre(id: "Flax", origin: "Plant", width: 20),
    Fibre(id: "Hemp", origin: "Plant", width: 25), Fibre(id: "Silk", origin: "Animal", width: 12),
    Fibre(id: "Merino", origin: "Animal", width: 19),
    Fibre(id: "Mohair", origin: "Animal", width: 30),
    Fibre(id: "Lyocell", origin: "Cellulose", width: 11),
  ]
}

private struct FibreTable: View {
  @State private var order = [ColumnSort(\Fibre.id)]

  var body: some View {
    Table(Fibre.all.sorted(using: order), sortOrder: $order) {
      TableColumn("Fibre", value: \.id)
      TableColumn("Origin", value: \.origin)
      TableColumn("Width", value: \.width) { Text("\($0.width) µm") }.alignment(.trailing)
    }
    .accessibilityLabel("Fibres")
  }
}

private struct Tile: View, Equatable {
  private static let tints: [Color] = [.indigo, .blue, .teal, .green, .orange, .pink, .purple]

  let number: Int

  var body: some View {
    Text("\(number)")
      .frame(maxWidth: .infinity, minHeight: 48)
      .background(Self.tints[number % Self.tints.count].opacity(0.2))
      .cornerRadius(8)
  }
}

private struct Orders: View {
  private struct Order: Identifiable {
    let id: Int
    var fibre: String { Fibre.all[id % Fibre.all.count].id }
  }

  @Environment(\.clock) private var clock

  var body: some View {
    PagedSource(load: page) { orders in
      List(orders) { order in
        HStack {
          Text("Order \(order.id)")
          Spacer()
          Text(order.fibre).foregroundStyle(.secondary)
        }
      }
      .frame(height: 280)
      .accessibilityLabel("Orders")
    }
  }

  /// Stands in for a database.
  private func page(after loaded: [Order]) async throws -> [Order] {
    try await clock.sleep(for: .milliseconds(400))
    return (1...600).dropFirst(loaded.count).prefix(60).map { Order(id: $0) }
  }
}

private struct Conversation: View {
  @State private var messages = FeedItems(
    ["The warp is on the loom.", "Indigo or madder for the weft?", "Indigo, please."], limit: 200)
  @State private var draft = ""

  var body: some View {
    VStack(spacing: 12) {
      Feed(messages) { message in
        HStack {
          Text(message).padding(.horizontal, 12).padding(.vertical, 6)
            .background(.fill).cornerRadius(12)
        }
      }
      .frame(height: 200)
      .accessibilityLabel("Messages")

      HStack(alignment: .bottom) {
        TextField("Message", text: $draft).onSubmit(clearsField: true) { send() }
        Button("Send") { send() }
      }
    }
  }

  private func send() {
    guard !draft.allSatisfy(\.isWhitespace) else { return }
    messages.append(String(draft.prefix(500)))
    draft = ""
  }
}
