import Weft

/// Takes a comment, and tells who else has the ticket open, so that two agents do not both answer.
struct Composer: View {
  private struct Viewer: Codable, Equatable {
    let agent: Agent
    let isWriting: Bool
  }

  let ticket: Ticket.ID
  @State private var draft = ""
  @Environment(\.agent) private var agent
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock

  private var viewers: Presence<Viewer> { Presence("ticket \(ticket)") }

  var body: some View {
    GroupBox {
      Form($draft, leaveWarning: "Leave without sending your comment?") {
        TextEditor("Comment", text: $draft.validated(.required, .length(...10_000)))
        HStack {
          others
          Spacer()
          Button("Add comment", role: .submit).keyboardShortcut(.return)
        }
      } onSubmit: {
        try await send($0)
      }
    }
    .present(in: viewers, key: agent.id, metadata: Viewer(agent: agent, isWriting: !draft.isEmpty))
  }

  private var others: some View {
    PresenceReader(viewers) { members in
      VStack(alignment: .leading, spacing: 0) {
        ForEach(members.filter { $0.id != agent.id }) { member in
          let viewer = member.metadata
          Label(
            viewer.isWriting ? "\(viewer.agent.name) is writing…" : "\(viewer.agent.name) is here",
            systemImage: viewer.isWriting ? "pencil" : "eye"
          )
          .foregroundStyle(viewer.isWriting ? .orange : .secondary)
        }
      }
      .font(.subheadline)
      .attributes(.role("status"))
      .accessibilityLabel("Other agents")
    }
  }

  private func send(_ text: String) async throws {
    let comment = try await store.comment(text, on: ticket, by: agent, at: clock.date)
    publish(comment, to: TicketComment.topic(of: ticket))
    // The agent may have typed on meanwhile.
    draft = String(draft.trimmingPrefix(text))
    if let updated = try await store.ticket(ticket) { publish(updated, to: Ticket.changes) }
  }
}
