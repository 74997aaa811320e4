import Weft

/// A ticket's comments, with new ones as they are written.
struct Conversation: View {
  private let ticket: Ticket.ID
  @State private var comments: [TicketComment]
  @Environment(\.store) private var store

  init(on ticket: Ticket.ID, comments: [TicketComment]) {
    self.ticket = ticket
    _comments = State(initialValue: comments, saved: false)
  }

  var body: some View {
    VStack(spacing: 0) {
      ForEach(comments) { CommentCard(comment: $0).margin(.top, 12) }
    }
    .attributes(.role("log"))
    .accessibilityLabel("Comments")
    .onReceive(TicketComment.topic(of: ticket), perform: { add([$0]) }, onLoss: catchUp)
    .task(catchUp)
  }

  private func catchUp() async throws {
    add(try await store.comments(on: ticket))
  }

  /// A comment may come both as a message and from the store, and in any order.
  private func add(_ arrived: [TicketComment]) {
    let known = Set(comments.map(\.id))
    comments = (comments + arrived.filter { !known.contains($0.id) }).sorted { $0.id < $1.id }
  }
}

private struct CommentCard: View, Equatable {
  let comment: TicketComment

  var body: some View {
    GroupBox {
      Text(comment.text)
    } label: {
      HStack {
        Avatar(agent: comment.author).accessibilityHidden()
        Text(comment.author.name)
        Spacer()
        Timestamp(date: comment.written).fontWeight(.regular)
      }
    }
  }
}
