/// What a tab's record says of the tab itself. Its coding keys are part of the stored format.
struct TabHeader: Decodable, Equatable, Sendable {
  /// An epoch whose session closed with every handler ended, and stored all that it had run.
  ///
  /// That stays true whatever comes later, since a document never has the same epoch twice. So no
  /// crash, and no write that fails, can leave a mark that misleads.
  struct CleanEnd: Codable, Equatable, Sendable {
    /// The page load. A reload for a new script keeps the record, and counts epochs from 1 again.
    let document: Int
    let epoch: Int
    let event: Int
    let sight: LastSight?
  }

  private enum CodingKeys: String, CodingKey {
    case format, user, epoch, event, isBusy, isHalfDone, hasCheckpoint, cleanEnds
    case failedRestores = "strikes"
  }

  /// The header's name in the record.
  static let name = "tab"
  static let currentFormat = 2

  /// The format of the release that last wrote the record. Format 1 leaves it out.
  var format: Int? = currentFormat
  /// A hash of the sign-in that the state belongs to, or nil if nobody is signed in.
  var user: String?
  /// The epoch and the number of the last event whose effects are in the record.
  var epoch = 0
  var event = 0
  /// Whether a handler was suspended.
  var isBusy = false
  /// Whether such a handler had changed state, and whether one had made a checkpoint.
  var isHalfDone: Bool?
  var hasCheckpoint: Bool?
  /// How many restores in a row began, and did not live through their first moments.
  var failedRestores = 0
  /// The epochs that ended cleanly. Until a restored session gets an event, its client may still
  /// be in the epoch before.
  var cleanEnds: [CleanEnd]?

  /// The header as it is stored. It goes with every write, and an encoder would take longer over it
  /// than over most state.
  var savedValue: SavedValue {
    var fields = [String: SavedValue](minimumCapacity: 10)
    func put(_ key: CodingKeys, _ value: SavedValue?) { fields[key.rawValue] = value }
    // Nothing counts these, but a release that writes format 1 cannot read a header without them.
    fields["doubts"] = .integer(0)
    put(.format, format.map(SavedValue.integer))
    put(.user, user.map(SavedValue.string))
    put(.epoch, .integer(epoch))
    put(.event, .integer(event))
    put(.isBusy, .bool(isBusy))
    put(.isHalfDone, isHalfDone.map(SavedValue.bool))
    put(.hasCheckpoint, hasCheckpoint.map(SavedValue.bool))
    put(.failedRestores, .integer(failedRestores))
    // These are made of numbers and strings, so they always encode.
    put(.cleanEnds, cleanEnds.flatMap { try? SavedValue(encoding: $0) })
    return .object(fields)
  }

  var crashesWhenRestored: Bool { failedRestores >= 2 }

  func cleanEnd(for hello: ClientMessage.Hello) -> CleanEnd? {
    cleanEnds?.first { $0.epoch == hello.epoch && $0.document == hello.document }
  }

  /// Returns the last event of the client's epoch whose effects are in the record, or 0.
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
  /// A number that tells this page load from the tab's others, and is the same in every process.
  var document: Int {
    Hash.sha256(Array(token.utf8)).prefix(7).reduce(0) { $0 << 8 | Int($1) }
  }
}
