/// Keeps records of named values, such as the state of one tab. Any thread may call it.
///
/// Whoever claims a record raises its owner number, and a write that names an older number is
/// refused. So two processes never overwrite each other. A key's numbers never repeat, even after
/// its record has expired or the store has lost it.
public protocol SessionStore: Sendable {
  /// Raises a record's owner number and returns the record. One that is missing or has expired is
  /// made, empty. It expires after `lifetime`, unless it is written or claimed again.
  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord

  /// A record's values, or none if it is missing or has expired. It changes nothing.
  func read(_ key: String) async throws -> [String: [UInt8]]

  /// Applies each change whole or not at all, after those of earlier calls that have returned.
  ///
  /// An owner whose record is gone has not lost it to anyone. If the record is missing, has expired
  /// or has an older owner than the change names, it starts again from that change alone.
  /// After an error, any of the changes may have been applied.
  func write(_ changes: [RecordChange]) async throws -> WriteOutcome
}

/// The changes of a write that their owners have to act on.
public struct WriteOutcome: Equatable, Sendable {
  /// The keys of records that have a later owner. Nothing was written to them.
  public var refused: Set<String>
  /// The keys of owned records that were gone, and hold only this write. Send every value again.
  public var incomplete: Set<String>

  /// Creates an outcome.
  public init(refused: Set<String> = [], incomplete: Set<String> = []) {
    self.refused = refused
    self.incomplete = incomplete
  }
}

/// A record as its new owner finds it.
public struct StoredRecord: Equatable, Sendable {
  /// The number that writes have to name.
  public var owner: Int
  /// The values by name.
  public var values: [String: [UInt8]]

  /// Creates a record.
  public init(owner: Int, values: [String: [UInt8]]) {
    self.owner = owner
    self.values = values
  }
}

/// New values for one record.
public struct RecordChange: Equatable, Sendable {
  /// The record's key.
  public var key: String
  /// The number that the claim gave, or nil for a record that anyone may write and none claims.
  public var owner: Int?
  /// The values to set, and with nil to remove. Others stay.
  public var values: [String: [UInt8]?]
  /// How long from now the record is kept.
  public var lifetime: Duration

  /// Creates a change.
  public init(key: String, owner: Int?, values: [String: [UInt8]?], lifetime: Duration) {
    self.key = key
    self.owner = owner
    self.values = values
    self.lifetime = lifetime
  }
}

extension EnvironmentValues {
  /// Where tabs' state is saved. Unless start-up sets one, an app uses SQLite in `--data-dir`.
  public var sessionStore: (any SessionStore)? {
    get { self[ofType: (any SessionStore).self] }
    set { self[ofType: (any SessionStore).self] = newValue }
  }
}

/// Why a store or a cluster's link cannot do what it was asked.
package struct BackEndError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}

extension Duration {
  /// Whole milliseconds, from none up to a thousand years, so that adding a date cannot overflow.
  package var asLifetimeInMilliseconds: Int {
    min(max(self, .zero), .seconds(31_536_000_000)).wholeMilliseconds
  }
}

/// The record in which a store notes that it has lost data. It is not sealed, so that a back end can
/// write it, and all that it can do is end sign-ins.
package enum LossRecord {
  package static let key = "loss"
  /// The name of its one value: when it happened, in milliseconds since 1970.
  package static let name = "time"
}
