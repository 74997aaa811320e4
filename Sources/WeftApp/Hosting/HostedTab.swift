/// A live session, and the document in a browser that it serves.
package final class HostedTab {
  /// What a hello has to match to resume the session.
  struct Key: Hashable {
    let id: String
    /// The value of the cookie `weft-browser`.
    let browser: String
    /// Tells a document from the one that it reloaded as, which keeps its id.
    let tokenHash: Int
    /// Other sites may open an island's socket, so it must never resume a page.
    let isIsland: Bool
  }

  package let session: Session
  let key: Key
  /// The number of the latest hello.
  var attempt: Int
  /// A hash of the cookies that the page's guards last let through.
  var cookieHash: Int
  /// The latest socket, if a user is signed in.
  weak var link: (any SessionLink)?
  var parking: Parking?
  /// Whether a ``TabTable`` counts it.
  var isHeld = false

  /// The document's id, or empty if it cannot resume.
  package var id: String { key.id }

  init(session: Session, key: Key, attempt: Int, cookieHash: Int) {
    self.session = session
    self.key = key
    self.attempt = attempt
    self.cookieHash = cookieHash
  }
}
