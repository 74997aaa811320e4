import Foundation
import Weft

struct LaneView: View, Equatable {
  let lane: Lane
  let moved: Ticket?
  @Output<Move> private var send

  var body: some View {
    VStack(spacing: 8) {
      HStack {
        Label(lane.status.title, systemImage: lane.status.icon).font(.subheadline.weight(.semibold))
        Spacer()
        Link(
          "All \(lane.total, format: .number)", destination: TicketQuery(status: lane.status).url()
        ).font(.footnote)
      }
      .padding(.horizontal, 6)
      ForEach(lane.tickets) { ticket in
        let wasMovedHere = ticket.id == moved?.id && ticket.revision == moved?.revision
        Card(ticket: ticket, takesFocus: wasMovedHere)
      }
    }
    .padding(8)
    .frame(maxHeight: .infinity, alignment: .top)
    .background(.fill, in: .rect(cornerRadius: 16))
    .attributes(.role("region"))
    .accessibilityLabel(lane.status.title)
    .dropDestination(for: Ticket.ID.self) { id in send(Move(ticket: id, status: lane.status)) }
  }
}
