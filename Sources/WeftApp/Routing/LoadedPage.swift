/// A page in its layouts, ready to be shown.
package struct LoadedPage {
  let content: RouteContent
  /// Those of the layouts, outermost first, and then the page's own.
  let identities: [RouteContent.Identity]
  /// Whether another query could load another view.
  let readsRequest: Bool
  var hasMiddleware = false
  /// Its content security policy, unless that is the app's.
  var policy: String?
  var session: CookieSession?
}
