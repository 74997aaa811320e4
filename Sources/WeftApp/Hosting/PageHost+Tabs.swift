import WeftCore
import WeftHTML
import WeftHTTP
import WeftLive

extension PageHost {
  /// Joins a socket to its document's session: the one that it had, or else a new one.
  ///
  /// - Returns: The tab to pass to ``disconnect(_:from:)``, or nil if the link was refused or has
  ///   closed meanwhile.
  /// - Throws: The status that the URL answers with, if it does not give a page.
  package func connect(
    _ link: any SessionLink, hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) -> HostedTab? {
    let shell = hello.target.hasPrefix("/_weft/") ? .plain : running.shell
    guard hello.script.isEmpty || ClientScript.isCurrent(hello.script, for: shell) else {
      link.refuse(.outdatedScript)
      return nil
    }
    guard saver?.isDraining != true else { throw HTTPError(.serviceUnavailable) }
    let key = HostedTab.Key(
      id: hello.tab, browser: upgrade.cookie("weft-browser") ?? "",
      tokenHash: hello.token.hashValue, isIsland: upgrade.path == Self.islandSocketPath)
    let cookieHash = upgrade.headers.values(for: "Cookie").hashValue
    if let tab = tabs[key], !key.isIsland, tab.cookieHash != cookieHash {
      try await checkGuards(for: hello, upgrade: upgrade)
      tab.cookieHash = cookieHash
      if let state = tab.session.tabState, try await user(of: upgrade) != state.header.user {
        tabs.remove(tab, because: .superseded)
      }
    }
    guard mayProceed(link, hello: hello, key: key) else { return nil }
    if let tab = tabs[key] {
      if tab.session.canResume(hello) { return resume(tab, on: link, hello: hello, upgrade) }
      tabs.remove(tab, because: .superseded)
    }

    let (session, start) = try await newSession(for: hello, upgrade: upgrade)
    guard saver?.isDraining != true else { throw HTTPError(.serviceUnavailable) }
    guard mayProceed(link, hello: hello, key: key) else { return nil }
    if let tab = tabs[key] { tabs.remove(tab, because: .superseded) }
    let tab = HostedTab(session: session, key: key, attempt: hello.attempt, cookieHash: cookieHash)
    tabs.add(tab)
    session.startSaving()
    session.connect(link, start: start, epoch: hello.attempt)
    return tab
  }

  /// Parks a tab whose socket has closed, unless it is not coming back or has a newer socket.
  package func disconnect(_ link: any SessionLink, from tab: HostedTab) {
    let session = tab.session
    guard session.isLinked(to: link) || session.isClosed && tabs[tab.key] === tab else { return }
    if session.hasLeft || session.isClosed || tab.id.isEmpty {
      return tabs.remove(tab, because: .closed)
    }
    session.disconnect()
    tabs.park(tab)
  }

  /// Every session that has been live leaves memory here.
  func evict(_ tab: HostedTab, because reason: Eviction) {
    tab.session.close(refusing: reason == .superseded ? .superseded : nil)
  }

  private func resume(
    _ tab: HostedTab, on link: any SessionLink, hello: ClientMessage.Hello, _ upgrade: Request
  ) -> HostedTab {
    tabs.unpark(tab)
    tab.attempt = hello.attempt
    if !tab.key.isIsland { tab.session.allowNavigation(headers: upgrade.headers) }
    tab.session.resume(link, hello: hello)
    return tab
  }

  private func newSession(
    for hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) -> (Session, start: EpochStart) {
    guard upgrade.path == Self.islandSocketPath else {
      return try await session(
        for: hello, headers: upgrade.headers, peerAddress: upgrade.peerAddress)
    }
    let number = (try? upgrade.query("number", as: Int.self)) ?? 0
    return (try await island(for: hello.token, number: number), .rebuildChanged)
  }

  /// A hello may be overtaken by its document's next one, on the way or while its page loads.
  private func mayProceed(
    _ link: any SessionLink, hello: ClientMessage.Hello, key: HostedTab.Key
  ) -> Bool {
    guard let tab = tabs[key], tab.attempt >= hello.attempt else { return link.isOpen }
    link.refuse(.superseded)
    return false
  }

  /// Other cookies may mean that the visitor has signed out since the page loaded.
  private func checkGuards(
    for hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) {
    var request = try Request(target: hello.target, headers: upgrade.headers)
    request.peerAddress = upgrade.peerAddress
    if case .response(let response) = await route(request, pagesOnly: true) {
      throw HTTPError(response.status)
    }
  }
}
