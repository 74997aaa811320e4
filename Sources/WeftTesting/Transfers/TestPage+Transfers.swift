extension TestPage {
  /// The files that the page has had the browser save, oldest first.
  public var downloads: [TestFile] { client.transfers.downloads }

  /// Chooses files in a file input, or drops them on a drop zone, and sends them.
  ///
  /// With a `share` below 1, each stops at that part of its bytes until ``resumeUploads(file:line:)``.
  public func upload(
    _ files: TestFile..., to query: TestQuery, pausingAt share: Double = 1,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      guard (0...1).contains(share) else { throw Problem("pausingAt must be from 0 to 1.") }
      let element = try element(matching: query)
      if let complaint = element.complaint(aboutTaking: files.count) {
        throw element.problem(complaint)
      }
      client.transfers.announce(files, on: element, upTo: share)
    }
  }

  /// Sends the rest of every paused upload.
  public func resumeUploads(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) { try client.transfers.resume() }
  }

  /// Fails every paused upload, as a broken connection would.
  public func interruptUploads(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) { client.transfers.interrupt() }
  }

  /// Runs a replay in which the log's uploads have the contents of the `files` of the same name
  /// and size. Any other upload replays as zeros.
  ///
  /// ```swift
  /// try await TestPage.withUploads([orders]) { try await TestPage.replay("import", in: Shop()) }
  /// ```
  @discardableResult
  public static func withUploads<Result>(
    _ files: [TestFile], replay: () async throws -> Result
  ) async rethrows -> Result {
    try await TestTransfers.$standIns.withValue(files) { try await replay() }
  }
}

extension HTMLNode {
  fileprivate func complaint(aboutTaking count: Int) -> String? {
    guard let gesture = attribute("data-weft-upload") else {
      return "is neither an upload's input nor a drop zone"
    }
    // A file input is often hidden behind its label.
    if gesture == "drop" { return isHidden ? "is hidden" : nil }
    if isDisabled { return "is disabled" }
    return count > 1 && attribute("multiple") == nil ? "takes one file" : nil
  }
}
