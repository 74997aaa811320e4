import WeftCore
import WeftHTTP

/// Sends the visitor elsewhere. Throw it from a loader, an HTTP route, a handler or a task.
public struct Redirect: Error, Diversion {
  let location: String
  let flash: String?
  private let status: HTTPStatus

  /// Creates a redirect to a path or a URL. The next page reads `flash` from its environment.
  public init(to location: String, flash: String? = nil, status: HTTPStatus = .seeOther) {
    self.location = location
    self.flash = flash
    self.status = status
  }

  /// The redirect as a response, for an HTTP route that also sets a cookie.
  public var response: Response {
    var response = Response.redirect(to: location, status: status)
    if let flash {
      // More might not fit in a cookie.
      let text = String(flash.unicodeScalars.prefix(300))
      response.setCookie(flashCookie, to: text, maxAge: .seconds(60))
    }
    return response
  }
}

private let flashCookie = "weft-flash"

extension Request {
  var flash: String? { cookie(flashCookie) }
}

extension Response {
  /// Makes sure that no later page shows the flash message that came with `request`.
  package mutating func spendFlash(of request: Request) {
    if request.flash != nil { removeCookie(flashCookie) }
  }
}
