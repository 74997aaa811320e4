extension Session {
  /// Lets the page go to others, and change its cookie session, for the visitor of `request`.
  func allowNavigation(for request: Request) {
    guard let navigator = bridge.service(Navigator.self) else { return }
    navigator.socket = SocketRequest(request)
    guard let session = navigator.session else { return }
    let fresh = request.session.state.withLock { $0 }
    let (scheduler, handOver) = (scheduler, Confined { [weak navigator] in navigator?.handOver() })
    // What a loader has changed with no response to carry it is dropped.
    session.state.withLock { state in
      state = CookieSession.State(
        stored: fresh.stored, current: fresh.stored, expires: fresh.expires,
        isWritable: request.browser != nil, onChange: { scheduler.schedule { handOver.value() } })
    }
  }

  /// The sign-in that the page was opened with.
  var signIn: SignIn? { bridge.service(Navigator.self)?.session?.storedSignIn }

  /// Has `end` called once if the page's user signs out, and told whether this page did that.
  package func whenSignedOut(_ end: @escaping (_ isOwnDoing: Bool) -> Void) {
    guard let navigator = bridge.service(Navigator.self), let session = navigator.session,
      let signIn = session.storedSignIn
    else { return }
    navigator.stopWatching = session.gatekeeper?.signOuts.watch(signIn, on: scheduler) {
      [weak navigator] in
      guard let stop = navigator?.stopWatching.take() else { return }
      stop()
      end(session.state.withLock { $0.current.signIn } != signIn)
    }
  }
}

extension CookieSession {
  /// False once the cookie has expired or its user has signed out.
  func stillHolds() async -> Bool {
    guard let gatekeeper else { return true }
    guard state.withLock({ $0.expires }) > gatekeeper.keyring.now else { return false }
    return await gatekeeper.signOuts.holds(storedSignIn)
  }

  /// Whether there is a change that nobody has acted on. The caller has to.
  func takeNews() -> Bool {
    state.withLock { state in
      defer { state.hasNews = false }
      return state.hasNews
    }
  }
}
