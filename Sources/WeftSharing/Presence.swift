/// A named place that tabs are present in, across every node of the app.
///
/// ```swift
/// let lobby = Presence<Profile>("lobby")
///
/// PresenceReader(lobby) { members in ForEach(members) { Text($0.metadata.name) } }
///   .present(in: lobby, key: user.id, metadata: user.profile)
/// ```
public struct Presence<Metadata: Codable & Equatable & Sendable>: Hashable, Sendable {
  /// Someone who is present, in however many tabs.
  public struct Member: Codable, Equatable, Identifiable, Sendable {
    /// The key that the tabs share.
    public let id: String
    /// What the tab that last joined or changed says of itself.
    public let metadata: Metadata
  }

  /// A key's first tab has come, or its last has gone.
  public enum Change: Codable, Equatable, Sendable {
    /// The member is here.
    case joined(member: Member)
    /// The member is gone.
    case left(member: Member)
  }

  /// What identifies the place, on every node.
  public let name: String

  /// Names a place.
  public init(_ name: String) {
    self.name = name
  }

  /// The joins and leaves, for `onReceive`.
  public var changes: Topic<Change> { Topic(PresenceTable.topicName(for: name)) }
}
