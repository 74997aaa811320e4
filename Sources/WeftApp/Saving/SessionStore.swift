import WeftCore

/// Keeps records of named values, such as the state of one tab. Any thread may call it.
///
/// Whoever claims a record raises its owner number, and a write that names an older number is
/// refused. So two processes never overwrite each other.
public protocol SessionStore: Sendable {
  /// Raises a record's owner number and returns the record. One that is missing or has expired is
  /// made, empty. It expires after `lifetime`, unless it is written or claimed again.
  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord

  /// A record's values, or none if it is missing or has expired. It changes nothing.
  func read(_ key: String) async throws -> [String: [UInt8]]

  /// Applies each change whole or not at all, after those of earlier calls that have returned.
  ///
  /// - Returns: The keys of the changes that were refused, because the record has another owner.
  func write(_ changes: [RecordChange]) async throws -> Set<String>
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
  private enum SessionStoreKey: EnvironmentKey {
    static var defaultValue: (any SessionStore)? { nil }
  }

  /// Where tabs' state is saved. Unless start-up sets one, an app uses SQLite in `--data-dir`.
  public var sessionStore: (any SessionStore)? {
    get { self[SessionStoreKey.self] }
    set { self[SessionStoreKey.self] = newValue }
  }
}
