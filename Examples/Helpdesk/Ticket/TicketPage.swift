import Weft

/// One ticket, which follows what other agents do to it.
struct TicketPage: View {
  private let files: [TicketFile]
  private let comments: [TicketComment]
  private let agents: [Agent]
  /// Not saved, since after a restart the database knows better.
  @State private var ticket: Ticket
  @Environment(\.store) private var store

  init(_ ticket: Ticket, files: [TicketFile], comments: [TicketComment], agents: [Agent]) {
    _ticket = State(initialValue: ticket, saved: false)
    (self.files, self.comments, self.agents) = (files, comments, agents)
  }

  var body: some View {
    div(.class("heading")) {
      h1 { ticket.subject }
      Badge(ticket.status)
    }
    .navigationTitle("#\(ticket.id) \(ticket.subject) · Helpdesk")

    div(.class("ticket")) {
      div(.class("thread")) {
        Complaint(ticket: ticket, files: files)
        Conversation(on: ticket.id, comments: comments)
        Composer(ticket: ticket.id)
      }
      TriageForm(ticket, agents: agents)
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
