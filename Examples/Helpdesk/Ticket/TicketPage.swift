import Weft

/// One ticket, which follows what other agents do to it.
struct TicketPage: View {
  private let files: [TicketFile]
  private let comments: [TicketComment]
  private let agents: [Agent]
  /// Not saved, since after a restart the database knows better.
  @State private var ticket: Ticket
  @State private var showsTriage = true
  @Environment(\.store) private var store

  init(_ ticket: Ticket, files: [TicketFile], comments: [TicketComment], agents: [Agent]) {
    _ticket = State(initialValue: ticket, saved: false)
    (self.files, self.comments, self.agents) = (files, comments, agents)
  }

  var body: some View {
    VStack(spacing: 0) {
      Complaint(ticket: ticket, files: files)
      Conversation(on: ticket.id, comments: comments)
      Composer(ticket: ticket.id).margin(.top, 12)
    }
    .frame(maxWidth: 760)
    .padding()
    .inspector(isPresented: $showsTriage) {
      TriageForm(ticket, agents: agents).navigationTitle("Triage")
    }
    .navigationTitle("#\(ticket.id) \(ticket.subject)")
    .toolbar {
      Toggle("Triage", systemImage: "sidebar.right", isOn: $showsTriage).toggleStyle(.button)
    }
    .onReceive(Ticket.changes, perform: show, onLoss: catchUp)
    // The ticket may have changed between first paint and going live.
    .task(catchUp)
  }

  private func catchUp() async throws {
    if let stored = try await store.ticket(ticket.id) { show(stored) }
  }

  private func show(_ changed: Ticket) {
    if changed.id == ticket.id, changed.revision > ticket.revision { ticket = changed }
  }
}
