/// Sends the visitor elsewhere. Throw it from a loader, an HTTP route, a handler or a task.
public struct Redirect: Error, ControlFlowError {
  let location: String
  let flash: String?
  private let status: HTTPStatus

  /// Creates a redirect to a path or a URL, with `query` escaped and added to it. The next page
  /// reads `flash` from its environment. A `javascript:` URL or the like is never followed.
  public init(
    to location: String, query: KeyValuePairs<String, String> = [:], flash: String? = nil,
    status: HTTPStatus = .seeOther
  ) {
    self.location = URLEncodedFields(query.map { ($0.key, $0.value) }).added(to: location)
    self.flash = flash
    self.status = status
  }

  /// Creates a redirect to a place that the visitor named: `Redirect(toLocal: request.query("next"))`.
  ///
  /// Anything but a path on this site gives way to `fallback`.
  public init(toLocal path: String?, or fallback: String = "/", flash: String? = nil) {
    let url = path?.asURL ?? ""
    self.init(to: url.hasPrefix("/") && !url.hasPrefix("//") ? url : fallback, flash: flash)
  }

  /// The redirect as a response, for an HTTP route that also sets a cookie.
  public var response: Response {
    var response = Response.redirect(to: location, status: status)
    response.flash = flash
    return response
  }
}
