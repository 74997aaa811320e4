// No JavaScript runs in a test page, so the test plays the part of each hook.
extension TestPage {
  /// Sends a message as the element's hook would with `send`.
  public func send(
    hookMessage message: some Encodable, from query: TestQuery,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await notify(
      query, of: .hookMessage(String.self), try ScriptJSON.encode(message),
      needing: "on(.hookMessage)", file, line)
  }

  /// All messages that the element's hook has been sent, in order.
  public func hookMessages<Message: Decodable>(
    to query: TestQuery, as type: Message.Type, file: StaticString = #filePath, line: UInt = #line
  ) throws -> [Message] {
    try client.scripts.messages(to: find(query, file: file, line: line).node)
      .map { try ScriptJSON.decode(type, from: $0) }
  }
}

extension TestElement {
  /// The props of the element's hook, or nil if it has no hook.
  public func hookProps<Props: Decodable>(as type: Props.Type) throws -> Props? {
    try self[ReservedAttribute.hookProps].map { try ScriptJSON.decode(type, from: $0) }
  }

  /// What the server has set a DOM property to, or nil if it has not.
  public func property<Value: Decodable>(_ name: String, as type: Value.Type) throws -> Value? {
    try self[ReservedAttribute.property(name)].map { try ScriptJSON.decode(type, from: $0) }
  }
}
