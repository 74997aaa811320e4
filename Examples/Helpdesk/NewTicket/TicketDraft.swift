/// A ticket as it is being typed. It is `Codable`, so it outlasts a restart of the server.
struct TicketDraft: Codable, Equatable {
  var customer = ""
  var subject = ""
  var details = ""
  var priority = Priority.normal
}
