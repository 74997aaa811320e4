extension PageHost {
  /// A page that posted the sign-out is on its way elsewhere, and a reload would cancel that.
  private static let signOutGrace = Duration.seconds(2)

  /// Joins a socket to its document's session: the one that it had, or else a new one.
  ///
  /// - Returns: The tab to pass to ``disconnect(_:from:)``, or nil if the link was refused or has
  ///   closed meanwhile.
  /// - Throws: The status that the URL answers with, if it does not give a page.
  package func connect(
    _ link: any SessionLink, hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) -> HostedTab? {
    let shell = hello.target.hasPrefix("/_weft/") ? .plain : running.shell
    guard ClientScript.isCurrent(hello.script, for: shell) else {
      link.refuse(.outdatedScript)
      return nil
    }
    guard saver?.isDraining != true else { throw HTTPError(.serviceUnavailable) }
    let key = HostedTab.Key(
      id: hello.tab, browser: upgrade.cookie(Request.browserCookieName) ?? "",
      tokenHash: hello.token.hashValue, isIsland: upgrade.path == Self.islandSocketPath)
    let upgrade = key.isIsland ? upgrade : await running.admit(upgrade)
    let signIn = upgrade.session.storedSignIn
    if !key.isIsland, PageToken.isAnotherUsers(hello.token, than: signIn) {
      if let tab = tabs[key] { tabs.remove(tab, refusing: .superseded) }
      link.refuse(.reloadNeeded)
      return nil
    }
    let cookieHash = upgrade.headers.values(for: "Cookie").hashValue
    if let tab = tabs[key], !key.isIsland {
      if tab.session.signIn == signIn {
        try await checkGuards(
          of: tab.session, upgrade: upgrade, runsLoaders: tab.cookieHash != cookieHash)
        tab.cookieHash = cookieHash
      } else {
        tabs.remove(tab, refusing: .superseded)
      }
    }
    guard mayProceed(link, hello: hello, key: key) else { return nil }
    if let tab = tabs[key] {
      if tab.session.canResume(hello) { return resume(tab, on: link, hello: hello, upgrade) }
      tabs.remove(tab, refusing: .superseded)
    }

    let (session, origin) = try await newSession(for: hello, upgrade: upgrade)
    guard saver?.isDraining != true else { throw HTTPError(.serviceUnavailable) }
    guard mayProceed(link, hello: hello, key: key) else { return nil }
    if let tab = tabs[key] { tabs.remove(tab, refusing: .superseded) }
    let tab = HostedTab(session: session, key: key, attempt: hello.attempt, cookieHash: cookieHash)
    tabs.add(tab)
    if signIn != nil {
      tab.link = link
      session.whenSignedOut { [weak self, weak tab] isOwnDoing in
        if let tab { self?.endSignedOut(tab, isOwnDoing: isOwnDoing) }
      }
    }
    session.startSaving()
    session.connect(link, hello: hello, origin: origin)
    return tab
  }

  /// Parks a tab whose socket has closed, unless it is not coming back or has a newer socket.
  package func disconnect(_ link: any SessionLink, from tab: HostedTab) {
    let session = tab.session
    guard session.isLinked(to: link) || session.isClosed && tabs[tab.key] === tab else { return }
    if session.hasLeft || session.isClosed {
      return tabs.remove(tab)
    }
    session.disconnect()
    tabs.park(tab)
  }

  private func resume(
    _ tab: HostedTab, on link: any SessionLink, hello: ClientMessage.Hello, _ upgrade: Request
  ) -> HostedTab {
    tabs.unpark(tab)
    tab.attempt = hello.attempt
    if !tab.key.isIsland { tab.session.allowNavigation(for: upgrade) }
    if tab.session.signIn != nil { tab.link = link }
    tab.session.resume(link, hello: hello)
    return tab
  }

  private func newSession(
    for hello: ClientMessage.Hello, upgrade: Request
  ) async throws(HTTPError) -> (Session, origin: PageOrigin) {
    guard upgrade.path == Self.islandSocketPath else {
      return try await session(for: hello, upgrade: upgrade)
    }
    let number = (try? upgrade.query("number", as: Int.self)) ?? 0
    return (try await island(for: hello.token, number: number), .mountedAfresh)
  }

  /// A hello may be overtaken by its document's next one, on the way or while its page loads.
  private func mayProceed(
    _ link: any SessionLink, hello: ClientMessage.Hello, key: HostedTab.Key
  ) -> Bool {
    guard let tab = tabs[key], tab.attempt >= hello.attempt else { return link.isOpen }
    link.refuse(.superseded)
    return false
  }

  /// Runs the middleware of the page that `session` shows, whatever its client says that is.
  ///
  /// - Throws: The status that the page answers with, if the visitor may no longer see it.
  package func checkGuards(
    of session: Session, upgrade: Request, runsLoaders: Bool
  ) async throws(HTTPError) {
    guard let target = session.bridge.service(Navigator.self)?.target else { return }
    let request = try await running.admit(upgrade).retargeted(to: target)
    guard let match = running.matches(for: request).first(where: \.isPage) else {
      throw HTTPError(.notFound)
    }
    let refusal: Response?
    do {
      if runsLoaders {
        let answer = try await match.answer(request, gatekeeper: running.gatekeeper)
        refusal = answer?.page == nil ? answer?.response : nil
      } else {
        refusal = try await match.refusal(of: request, gatekeeper: running.gatekeeper)
      }
    } catch {
      refusal = running.response(for: error)
    }
    if let refusal { throw HTTPError(refusal.status) }
  }

  /// The page that signed its user out lives a little longer, to say where the browser goes next.
  private func endSignedOut(_ tab: HostedTab, isOwnDoing: Bool) {
    if !isOwnDoing { tabs.remove(tab) }
    SchedulerExecutor(context.scheduler).start { [self] in
      try? await running.environment.clock.sleep(for: Self.signOutGrace)
      if isOwnDoing { tabs.remove(tab) }
      if let link = tab.link, link.isOpen { link.refuse(.reloadNeeded) }
    }
  }
}

extension ProtocolViolation {
  /// The refusal after which a client loads its page again.
  fileprivate static let reloadNeeded = Self.outdatedScript
}
