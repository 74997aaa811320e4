import Weft

struct NewTicketPage: View {
  @State private var draft = TicketDraft()
  @Uploads(maxSize: .megabytes(5), maxCount: 4) private var uploads
  @Environment(\.store) private var store
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock

  var body: some View {
    GroupBox {
      Form($draft, leaveWarning: "Leave without creating the ticket?") {
        TextField(
          "Customer’s email", text: $draft.customer.validated(.required, .email, .length(...254))
        )
        .textContentType(.emailAddress)
        TextField("Subject", text: $draft.subject.validated(.required, .length(...120)))
        TextEditor("Details", text: $draft.details.validated(.required, .length(...10_000)))
        PriorityPicker(priority: $draft.priority).pickerStyle(.segmented)
        FilePicker(
          "Attach files", uploads: $uploads, prompt: Text("Choose or drop up to four, 5 MB each"))
        Button("Create ticket", role: .submit)
      } onSubmit: {
        try await create($0)
      }
    }
    .frame(maxWidth: 640)
    .padding()
    .navigationTitle("New ticket")
  }

  private func create(_ draft: TicketDraft) async throws {
    var files: [TicketFile.Contents] = []
    for file in uploads.compactMap(\.file) {
      files.append(TicketFile.Contents(name: file.name, bytes: try await file.bytes()))
    }
    let ticket = try await store.open(draft, files: files, at: clock.date)
    publish(ticket, to: Ticket.changes)
    throw Redirect(to: ticket.path, flash: "Ticket #\(ticket.id) was created.")
  }
}
