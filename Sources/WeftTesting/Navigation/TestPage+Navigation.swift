// The address bar and the buttons beside it.
extension TestPage {
  /// The path, query and fragment in the address bar.
  public var url: String { tab.url }

  /// Where the last action led that a test does not follow: another site or tab, or a download.
  public var externalURL: String? { tab.externalURL }

  /// The answer to the last action's page load, if that was not a live page. The page then stays.
  ///
  /// A status from 400 up fails the test, unless ``allowsErrors`` is set.
  public var response: Response? { tab.response }

  /// The notices that the last action showed the visitor, as when it was refused.
  public var notices: [String] {
    patches.compactMap { if case .notice(let text) = $0 { text } else { nil } }
  }

  /// The questions that the last action had forms ask about their unsaved changes.
  public var leaveWarnings: [String] { tab.leaveWarnings }

  /// Whether the visitor answers a form's `leaveWarning` by leaving. It is true at first.
  public var confirmsLeaving: Bool {
    get { tab.confirmsLeaving }
    set { tab.confirmsLeaving = newValue }
  }

  /// Presses Back.
  public func goBack(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) { try client.navigation.go(-1) }
  }

  /// Presses Forward.
  public func goForward(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) { try client.navigation.go(1) }
  }

  /// Types `url` into the address bar. That starts a new session, with the same cookies.
  public func visit(_ url: String, file: StaticString = #filePath, line: UInt = #line) async throws
  {
    try await perform(Caller(file: file, line: line)) { try await load(PageLoad(url: url)) }
  }

  /// Loads the page again.
  public func reload(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await visit(url, file: file, line: line)
  }

  /// Requests a document, following redirects. A page that comes of it takes this one's place.
  func load(_ load: PageLoad) async throws {
    if let parts = load.handover?.split(separator: "#"), parts.count == 2 {
      let post = try Request(
        method: .post, target: String(parts[0]), headers: tab.headers, body: Array(parts[1].utf8))
      tab.keepCookies(from: try await server.respond(to: post))
    }
    var reference = load.url
    var form = load.form
    var base = tab.location
    for _ in 0..<10 {
      guard let url = base.resolve(reference) else {
        guard isClosed else {
          tab.externalURL = reference
          return
        }
        throw Problem("\(load.url) is not a page: it leads to \(reference).")
      }
      base = PageLocation(url)
      var request = try Request(
        method: form == nil ? .get : .post, target: base.description, headers: tab.headers,
        body: Array((form?.encoded ?? "").utf8))
      if form != nil { request.headers["Content-Type"] = PageLoad.formType }

      request.headers["Accept-Encoding"] = nil
      let response = try await server.respond(to: request)
      tab.keepCookies(from: response)
      if let document = TestSocket.Document(in: response, under: server.prefix) {
        tab.arrive(at: url, history: load.history, isPageLoad: true)
        return try show(document)
      }
      guard let location = response.headers["Location"] else {
        return try stay(after: response, from: url)
      }
      reference = location
      if ![307, 308].contains(response.status.code) { form = nil }
    }
    throw Problem("\(load.url) redirects without end.")
  }

  private func stay(after response: Response, from url: String) throws {
    tab.response = response
    guard isClosed || (response.status.code >= 400 && !allowsErrors) else { return }
    let causes = server.takeProblems().map { "\n  \($0)" }.joined()
    let isGone = response.status.code < 500 && causes.isEmpty
    throw Problem(
      "\(url) is not a page: it answers \(response.status).\(causes)", isDeadEnd: isGone)
  }
}
