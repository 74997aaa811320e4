import Foundation
import Weft

struct LaneView: View, Equatable {
  let lane: Lane
  let moved: Ticket?
  @Output<Move> private var send
  @Environment(\.locale) private var locale

  var body: some View {
    section(.class("lane"), .aria("label", lane.status.title)) {
      header {
        h2 { Badge(lane.status) }
        a(TicketQuery(status: lane.status).href()) {
          "All \(lane.total.formatted(.number.locale(locale)))"
        }
      }
      ul {
        ForEach(lane.tickets) { ticket in
          let wasMovedHere = ticket.id == moved?.id && ticket.revision == moved?.revision
          Card(ticket: ticket, takesFocus: wasMovedHere)
        }
      }
    }
    .dropDestination(for: Ticket.ID.self) { id in send(Move(ticket: id, status: lane.status)) }
  }
}
