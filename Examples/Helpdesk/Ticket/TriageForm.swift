import Weft

/// Sets a ticket's status, priority and assignee.
struct TriageForm: View {
  private struct Draft: Equatable {
    var status: Status
    var priority: Priority
    /// The assignee's name, as it is being typed.
    var assignee: String
  }

  private let ticket: Ticket
  private let agents: [Agent]
  /// Not saved, since another agent may change the ticket during a restart. The browser sends this
  /// agent's own choices again.
  @State private var draft: Draft
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock

  init(_ ticket: Ticket, agents: [Agent]) {
    self.ticket = ticket
    self.agents = agents
    let draft = Draft(
      status: ticket.status, priority: ticket.priority, assignee: ticket.assignee?.name ?? "")
    _draft = State(initialValue: draft, saved: false)
  }

  var body: some View {
    Form($draft) {
      Picker("Status", selection: $draft.status) {
        ForEach(Status.allCases, id: \.self) { Text($0.title).tag($0) }
      }
      PriorityPicker(priority: $draft.priority)
      TextField(
        "Assignee",
        text: $draft.assignee.validated(.check("Choose one of the agents.", isAgentOrNobody)),
        prompt: Text("Nobody")
      )
      .textInputSuggestions(suggestedAgents) { agent in
        Label {
          Text(agent.name)
        } icon: {
          Avatar(agent: agent)
        }.textInputCompletion(agent.name)
      }
      HStack {
        Text(
          isAgentOrNobody(draft.assignee) && triage(of: draft) == ticket.triage
            ? "Saved" : "Not saved yet"
        )
        .font(.subheadline).foregroundStyle(.secondary).attributes(.role("status"))
        Spacer()
        Button("Update", role: .submit)
      }
    } onSubmit: {
      try await save(triage(of: $0))
    }
    // Field by field, so that another agent's change leaves the other choices here alone.
    .onChange(of: ticket.status) { _, new in draft.status = new }
    .onChange(of: ticket.priority) { _, new in draft.priority = new }
    .onChange(of: ticket.assignee) { _, new in draft.assignee = new?.name ?? "" }
  }

  /// Those whose name has what was typed. Once that is a whole name, all of them.
  private var suggestedAgents: [Agent] {
    let typed = draft.assignee.oneLine.searchText
    return isAgentOrNobody(draft.assignee)
      ? agents : agents.filter { $0.name.searchText.contains(typed) }
  }

  private func agent(named name: String) -> Agent? {
    agents.first { $0.name.searchText == name.oneLine.searchText }
  }

  private func isAgentOrNobody(_ name: String) -> Bool {
    name.trimmed.isEmpty || agent(named: name) != nil
  }

  private func triage(of draft: Draft) -> Triage {
    Triage(
      status: draft.status, priority: draft.priority, assignee: agent(named: draft.assignee)?.id)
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
