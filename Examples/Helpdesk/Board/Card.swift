import Weft

/// A ticket on the board. It moves by dragging, by its buttons, and by the arrow keys.
struct Card: View, Equatable {
  let ticket: Ticket
  /// In another lane a card is a new element, so the focus has to follow it there.
  let takesFocus: Bool
  @Output<Move> private var send

  var body: some View {
    li(.class("card")) {
      a(.href(ticket.path), .autofocus(takesFocus)) { ticket.subject }
      footer {
        span(.class("number")) { "#\(ticket.id)" }
        Badge(ticket.priority)
        if let agent = ticket.assignee { Avatar(agent: agent) }
        if let status = ticket.status.previous { arrow("←", to: status) }
        if let status = ticket.status.next { arrow("→", to: status) }
      }
    }
    .draggable(ticket.id)
    .on(.keyDown(.leftArrow).preventingDefault()) { move(to: ticket.status.previous) }
    .on(.keyDown(.rightArrow).preventingDefault()) { move(to: ticket.status.next) }
  }

  private func arrow(_ symbol: String, to status: Status) -> some View {
    button(.aria("label", "Move #\(ticket.id) to \(status.title)")) { symbol }
      .on(.click) { move(to: status) }
  }

  private func move(to status: Status?) {
    if let status { send(Move(ticket: ticket.id, status: status)) }
  }
}
