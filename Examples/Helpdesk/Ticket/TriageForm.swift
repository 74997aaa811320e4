import Weft

/// Sets a ticket's status, priority and assignee.
struct TriageForm: View {
  private let ticket: Ticket
  private let agents: [Agent]
  /// Not saved, since another agent may change the ticket during a restart. The browser sends this
  /// agent's own choices again.
  @State private var triage: Triage
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock

  init(_ ticket: Ticket, agents: [Agent]) {
    (self.ticket, self.agents) = (ticket, agents)
    _triage = State(initialValue: ticket.triage, saved: false)
  }

  var body: some View {
    section(.class("card"), .aria("label", "Triage")) {
      Form($triage) {
        Picker("Status", selection: $triage.status) {
          ForEach(Status.allCases, id: \.self) { Text($0.title).tag($0) }
        }
        PriorityPicker(priority: $triage.priority)
        Picker("Assignee", selection: $triage.assignee) {
          Text("Nobody").tag(Agent.ID?.none)
          ForEach(agents) { Text($0.name).tag($0.id) }
        }
        div(.class("actions")) {
          p(.class("hint"), .role("status")) { triage == ticket.triage ? "Saved" : "Not saved yet" }
          Button("Update", role: .submit)
        }
      } onSubmit: {
        try await save($0)
      }
    }
    // Field by field, so that another agent's change leaves the other choices here alone.
    .onChange(of: ticket.status) { _, new in triage.status = new }
    .onChange(of: ticket.priority) { _, new in triage.priority = new }
    .onChange(of: ticket.assignee) { _, new in triage.assignee = new?.id }
  }

  private func save(_ triage: Triage) async throws {
    // Another agent's change may be stored, and not have reached this page yet.
    let changed = try await store.change(ticket.id, at: clock.date) { [seen = ticket.triage] in
      if triage.status != seen.status { $0.status = triage.status }
      if triage.priority != seen.priority { $0.priority = triage.priority }
      if triage.assignee != seen.assignee { $0.assignee = triage.assignee }
    }
    if let changed { publish(changed, to: Ticket.changes) }
  }
}
