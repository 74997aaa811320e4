import Weft

/// A lane for each status. Every agent's board follows every move.
struct BoardPage: View {
  @State private var lanes: [Lane]
  @State(saved: false) private var changes = 0
  /// The ticket that this agent moved last, as that left it.
  @State(saved: false) private var moved: Ticket?
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock

  init(_ lanes: [Lane]) {
    _lanes = State(initialValue: lanes, saved: false)
  }

  var body: some View {
    LazyVGrid(columns: [GridItem(.adaptive(minimum: 220), spacing: 12)], spacing: 12) {
      ForEach(lanes) { LaneView(lane: $0, moved: moved) }
    }
    .padding()
    .navigationTitle("Board")
    .toolbar {
      ToolbarItem(placement: .status) {
        Text(
          moved.map { "Moved #\($0.id) to \($0.status.title)." }
            ?? "Drag a card, or use its buttons or the arrow keys."
        )
        .font(.subheadline).foregroundStyle(.secondary).attributes(.role("status"))
      }
    }
    .onOutput { (move: Move) in try await carryOut(move) }
    .onReceive(Ticket.changes, perform: { _ in changes += 1 }, onLoss: { changes += 1 })
    .task(id: changes) { lanes = try await store.lanes() }
  }

  private func carryOut(_ move: Move) async throws {
    let changed = try await store.change(move.ticket, at: clock.date) { $0.status = move.status }
    guard let changed else { return }
    moved = changed
    publish(changed, to: Ticket.changes)
  }
}

/// What a lane or a card asks of the board.
struct Move {
  let ticket: Ticket.ID
  let status: Status
}
