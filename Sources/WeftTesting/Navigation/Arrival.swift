/// A command that tells the client where a navigation has led.
struct Arrival {
  let isPageLoad: Bool
  let url: String
  let history: Navigation.History
  let ticket: Int?
  var handover: String?

  init?(_ command: String, arguments: [String]) {
    guard ["navigated", "leave", Handover.command].contains(command), arguments.count >= 3,
      let history = Navigation.History(rawValue: arguments[1])
    else { return nil }
    (isPageLoad, url, ticket) = (command != "navigated", arguments[0], Int(arguments[2]))
    self.history = history
    if command == Handover.command { handover = arguments.last }
  }
}

extension Frame {
  /// Where the last navigation in this frame leads.
  var destination: String? {
    operations.reversed().lazy.compactMap { operation -> String? in
      guard case .command(_, let name, let arguments) = operation else { return nil }
      return Arrival(name, arguments: arguments)?.url
    }.first
  }
}
