import Weft

/// What the customer wrote and attached.
struct Complaint: View, Equatable {
  let ticket: Ticket
  let files: [TicketFile]

  var body: some View {
    GroupBox {
      Text(ticket.details)
      ForEach(files) { file in
        HStack {
          Link(destination: "/files/\(file.id)") { Label(file.name, systemImage: "paperclip") }
            .attributes(.rel("external"))
          Text("\(file.size)").font(.footnote).foregroundStyle(.secondary)
        }
      }
    } label: {
      HStack {
        Text(ticket.customer)
        StatusBadge(status: ticket.status)
        Spacer()
        Timestamp(date: ticket.opened).fontWeight(.regular)
      }
      .flexWrap()
    }
  }
}
