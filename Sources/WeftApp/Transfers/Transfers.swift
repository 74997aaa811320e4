/// The server's end of one upload or download.
protocol Transfer: AnyObject, Sendable {
  /// Answers a request to the transfer's address. It blocks, and any thread may call it.
  func respond(to request: Request, files: any FileSystem) throws -> Response
}

/// Finds transfers by their secret addresses. A request can land on any event loop, so all share
/// this table. It keeps nothing alive: an address stops working when its page lets go.
package enum Transfers {
  private struct Entry {
    weak var transfer: (any Transfer)?
    /// The only browser that may use the address. An island, or a browser with no cookie, has none.
    var browser: String?
  }

  private static let entries = Locked<[String: Entry]>([:])

  /// Takes a slice of an upload, or gives a download. It blocks.
  ///
  /// - Throws: An error of the file system. A client's mistake is answered instead.
  package static func respond(to request: Request, files: any FileSystem) throws -> Response {
    do {
      guard let entry = entries.withLock({ $0[request.path] }), let transfer = entry.transfer,
        entry.browser == nil || entry.browser == request.browser
      else { throw HTTPError.transferEnded }
      return try transfer.respond(to: request, files: files)
    } catch let error as HTTPError {
      return .text(error.message, status: error.status)
    }
  }

  /// The address names this node, so that the others can pass its requests on.
  static func makeAddress() -> String {
    TransferNames.pathPrefix + NodeName.own + SecureRandom.token()
  }

  static func grant(_ address: String, to transfer: any Transfer) {
    entries.withLock { $0[address] = Entry(transfer: transfer) }
  }

  /// A proxy may log the address, so it must be of no use without the cookie of the page's browser.
  static func reserve(_ address: String, for visitor: Visitor?) {
    let browser = visitor?.browser
    entries.withLock { $0[address]?.browser = browser }
  }

  static func revoke(_ address: String) {
    entries.withLock { $0[address] = nil }
  }
}

extension HTTPError {
  static var transferEnded: Self { Self(.notFound, "This transfer has ended or expired.") }
}
