import Weft

/// What the customer wrote and attached.
struct Complaint: View, Equatable {
  let ticket: Ticket
  let files: [TicketFile]

  var body: some View {
    article(.class("card message")) {
      header {
        strong { ticket.customer }
        span { "opened #\(ticket.id)" }
        Timestamp(date: ticket.opened)
      }
      p { ticket.details }
      ul(.class("files")) {
        ForEach(files) { file in
          li {
            a(.href("/files/\(file.id)"), .rel("external")) { file.name }
            small { "\(file.size)" }
          }
        }
      }
    }
  }
}
