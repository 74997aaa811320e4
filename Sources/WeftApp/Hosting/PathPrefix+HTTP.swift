extension PathPrefix {
  /// `request` as the app's routes see it, or nil if it is not for the app.
  func removed(from request: Request) -> Request? {
    guard self != .none else { return request }
    guard let target = removed(from: request.target) else { return nil }
    return try? request.retargeted(to: target)
  }

  /// Keeps a redirect inside the app, and its cookies from the host's other apps.
  func add(to response: inout Response) {
    guard self != .none else { return }
    if let location = response.headers["Location"] {
      response.headers["Location"] = added(to: location)
    }
    response.scopeCookies(to: path)
  }
}
