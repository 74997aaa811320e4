import Weft

/// A ticket on the board. It moves by dragging, by its buttons, and by the arrow keys.
struct Card: View, Equatable {
  let ticket: Ticket
  /// In another lane a card is a new element, so the focus has to follow it there.
  let takesFocus: Bool
  @Output<Move> private var send

  var body: some View {
    GroupBox {
      Link(destination: ticket.path) {
        Text(ticket.subject).font(.subheadline.weight(.medium)).foregroundStyle(.primary)
      }
      .attributes(.autofocus(takesFocus))
      HStack(spacing: 8) {
        Text("#\(ticket.id)").font(.footnote).foregroundStyle(.secondary)
        PriorityLabel(priority: ticket.priority)
      }
      HStack(spacing: 4) {
        if let agent = ticket.assignee { Avatar(agent: agent) }
        Spacer()
        if let status = ticket.status.previous { arrow("arrow.backward", to: status) }
        if let status = ticket.status.next { arrow("arrow.forward", to: status) }
      }
    }
    .draggable(ticket.id)
    .onKeyPress(keys: [.leftArrow, .rightArrow]) { press in
      move(to: press.key == .leftArrow ? ticket.status.previous : ticket.status.next)
      return .handled
    }
    .contextMenu {
      Section("Move to") {
        ForEach(Status.allCases, id: \.self) { status in
          Button(status.title, systemImage: status.icon) { move(to: status) }.disabled(
            status == ticket.status)
        }
      }
    }
  }

  private func arrow(_ icon: String, to status: Status) -> some View {
    Button("Move #\(ticket.id) to \(status.title)", systemImage: icon) { move(to: status) }
      .labelStyle(.iconOnly).buttonStyle(.borderless).controlSize(.mini)
  }

  private func move(to status: Status?) {
    if let status { send(Move(ticket: ticket.id, status: status)) }
  }
}
