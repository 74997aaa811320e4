extension ClientMessage {
  /// A socket's first message. It says which document the client is, and how far it has got.
  package struct Hello: Equatable, Sendable {
    /// The token claims the session that rendered the page.
    package let token: String
    /// The page's path and query, which are mounted afresh if the token claims nothing.
    package var target: String
    /// Whether the browser's nodes are exactly those of first paint, or of its last frame.
    package var isAdopted: Bool
    /// The digest of first paint. It is empty once the page has been live.
    package let digest: String
    /// The file name of the client's script.
    package let script: String
    /// The document's random id.
    package let tab: String
    /// The id that this browser tab had before its last page load, or empty. A duplicated tab has
    /// that of its original. It equals ``tab`` if the page reloaded itself for a new script.
    package var previousTab = ""
    /// The number of the document's hellos and resyncs so far. An epoch takes the number of the one
    /// that caused it, so no two processes give a document the same epoch.
    package var attempt = 1
    /// The epoch that the client is in, or 0 if it has never been live.
    package var epoch = 0
    /// The last frame of that epoch that the client applied.
    package var lastFrame = 0
    /// The last event of that epoch that the client sent.
    package var lastEvent = 0
    /// How many actions were sent and are not known to have ended. Edits do not count.
    package var doubtfulEvents = 0

    /// Makes the first hello of a browser tab's first document.
    package init(
      token: String, target: String, isAdopted: Bool, digest: String, script: String, tab: String
    ) {
      self.token = token
      self.target = target
      self.isAdopted = isAdopted
      self.digest = digest
      self.script = script
      self.tab = tab
    }

    /// Reads the fields that follow the version.
    init(from fields: inout any UnkeyedDecodingContainer) throws {
      try self.init(
        token: fields.next(), target: fields.next(), isAdopted: fields.next(),
        digest: fields.next(), script: fields.next(), tab: fields.next())
      previousTab = try fields.next()
      guard !tab.isEmpty, [script, tab, previousTab].allSatisfy({ $0.utf8.count <= 64 }) else {
        throw ProtocolViolation.malformedMessage
      }
      for number in [\Self.attempt, \.epoch, \.lastFrame, \.lastEvent, \.doubtfulEvents] {
        self[keyPath: number] = Int(try fields.decode(UInt32.self))
      }
    }

    /// The hello as a client sends it.
    package var bytes: [UInt8] {
      var json = JSONWriter()
      json.array { json in
        json.write("hello")
        json.write(protocolVersion)
        for text in [token, target] { json.write(text) }
        json.write(literal: "\(isAdopted)")
        for text in [digest, script, tab, previousTab] { json.write(text) }
        for number in [attempt, epoch, lastFrame, lastEvent, doubtfulEvents] { json.write(number) }
      }
      return json.bytes
    }
  }
}
