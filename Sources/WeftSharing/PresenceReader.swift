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

extension PresenceReader: BuiltInView {
  package static var pathStep: String { "PresenceReader" }
}
