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
    div(.class("card")) {
      Form($draft, leaveWarning: "Leave without sending your comment?") {
        TextEditor("Comment", text: $draft.validated(.required, .length(...10_000)))
        div(.class("actions")) {
          others
          Button("Add comment", role: .submit)
        }
      } onSubmit: {
        try await send($0)
      }
    }
    .present(in: viewers, key: agent.id, metadata: Viewer(agent: agent, isWriting: !draft.isEmpty))
  }

  private var others: some View {
    PresenceReader(viewers) { members in
      div(.class("viewers"), .role("status")) {
        ForEach(members.filter { $0.id != agent.id }) { member in
          let viewer = member.metadata
          p(.class("writing", if: viewer.isWriting)) {
            "\(viewer.agent.name) is \(viewer.isWriting ? "writing…" : "here")"
          }
        }
      }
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
