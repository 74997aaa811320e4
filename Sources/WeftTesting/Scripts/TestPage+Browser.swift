import Foundation

// What the browser knows. Until a test says, it has not answered, and views see the defaults.
extension TestPage {
  /// Gives the viewport a size.
  public func resize(to size: Size, file: StaticString = #filePath, line: UInt = #line) async throws
  {
    try await report(Size.self, as: size.report, file, line)
  }

  /// Gives a size to an element that has an `onResize` action.
  public func resize(
    _ query: TestQuery, to size: Size, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await notify(query, of: .resize, size.report, needing: "onResize", file, line)
  }

  /// Sets the appearance that the visitor prefers.
  public func setColorScheme(
    _ scheme: ColorScheme, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await report(ColorScheme.self, as: scheme.rawValue, file, line)
  }

  /// Sets the browser's language, as a tag such as `de-CH`. In an app with a catalog, the page loads again.
  public func setLocale(_ tag: String, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    tab.headers["Accept-Language"] = tag
    // An app with a catalog takes the language from the request.
    if withSession({ $0.tree.outerEnvironment?.documentHead?.language != nil }) == true {
      try await reload(file: file, line: line)
    }
    try await report(Locale.self, as: tag, file, line)
  }

  /// Sets the browser's time zone, by a name such as `Europe/Zurich`.
  public func setTimeZone(_ name: String, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    guard let zone = TimeZone(identifier: name) else {
      throw Caller(file: file, line: line).failure(
        "No time zone is named \(name.debugDescription).")
    }
    let minutes = zone.secondsFromGMT(for: server.clock.clock.date) / 60
    try await report(TimeZone.self, as: "\(name) \(minutes)", file, line)
  }

  private func report(
    _ fact: (some BrowserFact).Type, as report: String, _ file: StaticString, _ line: UInt
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      client.scripts.set(fact, to: report)
    }
  }

  /// Sends an event that comes from a script and not from the visitor, so even if it is hidden.
  func notify(
    _ query: TestQuery, of event: HTMLEvent<some Any>, _ value: String, needing modifier: String,
    _ file: StaticString, _ line: UInt
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let element = try element(matching: query)
      guard element.triggers.contains(where: { $0.name == event.trigger.name }) else {
        throw Problem("\(element.quotedSummary) has no `\(modifier)`.")
      }
      client.fire(event.trigger.name, on: element, values: [value], bubbles: false)
    }
  }
}

extension Size {
  fileprivate var report: String { "\(width) \(height)" }
}
