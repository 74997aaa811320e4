import WeftCore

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

/// Shows who is in a ``Presence``, and renders again only when what it selects changes.
public struct PresenceReader<
  Metadata: Codable & Equatable & Sendable, Slice: Equatable, Content: View
>: View {
  /// The members, in the order of their keys.
  public typealias Members = [Presence<Metadata>.Member]

  @Environment(\.sharing) private var hub
  private let presence: Presence<Metadata>
  private let keyPath: KeyPath<Members, Slice>
  private let content: (Slice) -> Content

  /// Shows something about the members, such as `\.count`.
  public init(
    _ presence: Presence<Metadata>, select keyPath: KeyPath<Members, Slice>,
    @ViewBuilder content: @escaping (Slice) -> Content
  ) {
    self.presence = presence
    self.keyPath = keyPath
    self.content = content
  }

  /// Shows the members.
  public init(_ presence: Presence<Metadata>, @ViewBuilder content: @escaping (Slice) -> Content)
  where Slice == [Presence<Metadata>.Member] {
    self.init(presence, select: \.self, content: content)
  }

  /// The content for those who are present.
  public var body: some View {
    let source = SliceSource(
      changes: hub?.presence.changes, name: presence.name, keyPath: keyPath,
      label: { [presence] in "presence \(presence.name)" },
      read: { [hub, presence, keyPath] in (hub?.members(of: presence) ?? [])[keyPath: keyPath] })
    return SliceView(source: source, content: content)
  }
}

extension AppEnvironment {
  /// Who is present at this moment, in the order of their keys.
  public func members<Metadata>(of presence: Presence<Metadata>) -> [Presence<Metadata>.Member] {
    values.sharing?.members(of: presence) ?? []
  }
}
