import WeftCrypto

/// What a tab's record says of the tab itself.
struct TabHeader: Codable, Sendable {
  /// An epoch whose session closed with every handler ended, and stored all that it had run.
  ///
  /// That stays true whatever comes later, since a document never has the same epoch twice. So no
  /// crash, and no write that fails, can leave a mark that misleads.
  struct CleanEnd: Codable, Sendable {
    /// A reload for a new script keeps the record, and counts its epochs from 1 again.
    let document: Int
    let epoch: Int
    let event: Int
    let sight: LastSight?
  }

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
  /// Until a restored session gets an event, its client may still be in the epoch before.
  var cleanEnds: [CleanEnd]?

  var isCondemned: Bool { strikes >= 2 || doubts >= 5 }

  func cleanEnd(for hello: ClientMessage.Hello) -> CleanEnd? {
    cleanEnds?.first { $0.epoch == hello.epoch && $0.document == hello.document }
  }

  /// The last event of the client's epoch whose effects are in the record, or 0.
  func savedEvent(for hello: ClientMessage.Hello) -> Int {
    cleanEnd(for: hello)?.event ?? (hello.epoch == epoch ? event : 0)
  }

  /// Whether an event may have run that the record does not show all of.
  func mayLack(eventOf hello: ClientMessage.Hello) -> Bool {
    cleanEnd(for: hello) == nil
      && (isBusy || hello.doubtfulEvents > 0 || hello.lastEvent > savedEvent(for: hello))
  }
}

extension ClientMessage.Hello {
  /// Tells this page load from the tab's others, in every process.
  var document: Int {
    Hash.sha256(Array(token.utf8)).prefix(7).reduce(0) { $0 << 8 | Int($1) }
  }
}
