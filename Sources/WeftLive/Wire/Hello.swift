extension ClientMessage {
  /// Opens the conversation.
  package struct Hello: Equatable, Sendable {
    /// Claims the session that rendered the page.
    package let token: String
    /// The page's path and query, to mount afresh if the token claims nothing.
    package var target: String
    /// Whether the browser's nodes are exactly those of first paint, or of its last frame.
    package let isAdopted: Bool
    /// The digest of first paint, or empty once a patch has changed the page.
    package let digest: String

    /// The file name of the client's script, or empty if the client is not a script of Weft's.
    package var script = ""
    /// The document's random id. With an empty one, the session ends with its socket.
    package var tab = ""
    /// The id that this browser tab had before its last page load, or empty. A duplicated tab has
    /// that of its original. It equals ``tab`` if the page reloaded itself for a new script.
    package var previousTab = ""
    /// Counts the document's hellos and resyncs. An epoch takes the number of the one that caused
    /// it, so no two processes give a document the same epoch.
    package var attempt = 1
    /// The epoch that the client is in, or 0 if it has never been live.
    package var epoch = 0
    /// The last frame of that epoch that the client applied.
    package var lastFrame = 0
    /// The last event of that epoch that the client sent.
    package var lastEvent = 0
    /// How many actions were sent and are not known to have ended. Edits do not count.
    package var doubtfulEvents = 0

    package init(token: String, target: String, isAdopted: Bool, digest: String) {
      self.token = token
      self.target = target
      self.isAdopted = isAdopted
      self.digest = digest
    }

    /// Reads what follows the version.
    init(from fields: inout any UnkeyedDecodingContainer) throws {
      try self.init(
        token: fields.decode(String.self), target: fields.decode(String.self),
        isAdopted: fields.decode(Bool.self), digest: fields.decode(String.self))
      guard !fields.isAtEnd else { return }
      for name in [\Self.script, \.tab, \.previousTab] {
        self[keyPath: name] = try fields.decode(String.self)
        guard self[keyPath: name].utf8.count <= 64 else { throw ProtocolViolation.malformedMessage }
      }
      for number in [\Self.attempt, \.epoch, \.lastFrame, \.lastEvent, \.doubtfulEvents] {
        self[keyPath: number] = Int(try fields.decode(UInt32.self))
      }
    }
  }
}
