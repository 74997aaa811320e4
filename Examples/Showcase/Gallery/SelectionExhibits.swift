import Foundation
import Weft

struct SelectionExhibits: View {
  var body: some View {
    Exhibit("Selection") { Bolts() }
    Exhibit("A lazy list with sections") { Samples() }
    Exhibit("Moving and deleting") { Steps() }
    Exhibit("Outlines") { Weaves() }
  }
}

private struct Bolts: View {
  private struct Bolt: Identifiable {
    let id: Int
    let cloth: String
    let metres: Int
  }

  private static let all = [("Tweed", 40), ("Damask", 12), ("Poplin", 65), ("Corduroy", 28)]
    .enumerated()
    .map { Bolt(id: $0, cloth: $1.0, metres: $1.1) }

  @State private var selection: Set<Bolt.ID> = []
  @State private var order = [KeyPathComparator(\Bolt.cloth)]

  var body: some View {
    Table(Self.all.sorted(using: order), selection: $selection, sortOrder: $order) {
      TableColumn("Cloth", value: \.cloth)
      TableColumn("Metres", value: \.metres) { bolt in
        Text("\(bolt.metres) m").padding(.horizontal, 8).background(.fill, in: .capsule)
      }
      .alignment(.trailing)
    }
    .accessibilityLabel("Bolts")
    Text("\(Self.all.filter { selection.contains($0.id) }.reduce(0) { $0 + $1.metres }) m selected")
      .foregroundStyle(.secondary).attributes(.id("metres"))
  }
}

private struct Samples: View {
  @State private var selection: Set<Int> = []

  var body: some View {
    ScrollViewReader { proxy in
      List(selection: $selection) {
        ForEach(0..<10) { drawer in
          Section("Drawer \(drawer + 1)") {
            ForEach(drawer * 1000 + 1..<drawer * 1000 + 1001) { Text("Sample \($0)") }
          }
        }
      }
      .lazy()
      .frame(height: 220)
      .accessibilityLabel("Samples")
      HStack {
        Button("Go to sample 7500") { proxy.scrollTo(7500, anchor: .center) }
        Text("\(selection.count) selected").foregroundStyle(.secondary).attributes(.id("samples"))
      }
    }
  }
}

private struct Steps: View {
  private static let all = ["Wind the warp", "Thread the heddles", "Sley the reed", "Tie on"]

  @State private var steps = Self.all

  var body: some View {
    List {
      ForEach(steps, id: \.self) { Text($0) }
        .onDelete { steps.remove(atOffsets: $0) }
        .onMove { source, destination in
          withAnimation { steps.move(fromOffsets: source, toOffset: destination) }
        }
    }
    .accessibilityLabel("Steps")
    Button("Start over") { withAnimation { steps = Self.all } }
  }
}

private struct Weaves: View {
  private struct Weave: Identifiable {
    let id: String
    var kinds: [Weave]?
  }

  private static let all = [
    Weave(id: "Plain weaves", kinds: [Weave(id: "Basket"), Weave(id: "Rib")]),
    Weave(
      id: "Twills",
      kinds: [Weave(id: "Broken twills", kinds: [Weave(id: "Chevron")]), Weave(id: "Serge")]),
    Weave(id: "Satin"),
  ]

  @State private var selection: Weave.ID?

  var body: some View {
    List(Self.all, children: \.kinds, selection: $selection) {
      Label($0.id, systemImage: $0.kinds == nil ? "doc" : "folder")
    }
    .accessibilityLabel("Weaves")
    DisclosureGroup("What is a twill?") {
      Text("Each thread of the weft passes over two or more of the warp.")
    }
  }
}
