import WeftLive

/// What a tab's record says of the tab itself.
struct TabHeader: Codable, Sendable {
  static let name = "tab"

  /// A hash of the user's name, or nil for nobody.
  var user: String?
  /// The last event whose effects are in the record.
  var epoch = 0
  var event = 0
  /// Whether a handler was suspended.
  var isBusy = false
  /// How many restores in a row began, and did not live through their first moments.
  var strikes = 0
  /// The same for the first seconds of their tasks. Other tabs can crash the process too in that
  /// time, so it takes more of these to condemn the state.
  var doubts = 0

  var isCondemned: Bool { strikes >= 2 || doubts >= 5 }

  /// Whether the client has sent an event that the record may not show all of.
  func mayLack(eventOf hello: ClientMessage.Hello) -> Bool {
    isBusy || hello.doubtfulEvents > 0 || hello.lastEvent > (hello.epoch == epoch ? event : 0)
  }
}
