// Losing the connection, and getting it back.
extension TestPage {
  /// Cuts the connection, with whatever the ``link`` is holding. The session lives on, and the
  /// page keeps the visitor's actions until ``reconnect(file:line:)``.
  public func disconnect(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line), cutLink)
  }

  /// Connects again. Each side gets what it missed, once and in order.
  public func reconnect(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {
      if !client.navigation.isIsland { try await server.checkGuards(headers: tab.headers) }
      try mendLink()
    }
  }

  func cutLink() throws {
    guard !client.isOffline else { throw Problem("The page is disconnected already.") }
    link.clear()
    client.isOffline = true
    server.withSession { $0.disconnect() }
  }

  func mendLink() throws {
    guard client.isOffline else { throw Problem("The page is connected already.") }
    let hello = client.hello(token: "", target: url, script: tab.hello.script, tab: tab.hello.tab)
    server.withSession { $0.resume(link, hello: hello) }
  }
}
