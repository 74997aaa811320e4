/// Goes to another page. Read it with `@Environment(\.navigate)`, and call it from a handler.
public struct NavigateAction {
  fileprivate weak var navigator: Navigator?

  /// Goes to a path or a URL. With `replacing`, Back skips the page that is left. The next page
  /// reads `flash` from its environment.
  public func callAsFunction(_ url: String, replacing: Bool = false, flash: String? = nil) {
    navigator?.navigate(to: url, history: replacing ? .replace : .push, flash: flash)
  }
}

extension EnvironmentValues {
  /// The path and query of the page. It is `/` in a static render.
  public var location: PageLocation { navigator?.location ?? PageLocation("/") }

  /// Goes to another page: `navigate("/orders/7")`.
  public var navigate: NavigateAction { NavigateAction(navigator: navigator) }

  /// The message that the navigation to this page brought along. The next navigation clears it.
  public var flash: String? { navigator?.flash }

  /// The visitor's session. It is empty in an island and in a static render.
  public var session: CookieSession { navigator?.visitor?.session ?? CookieSession() }

  var navigator: Navigator? {
    get { self[ofType: Navigator.self] }
    set { self[ofType: Navigator.self] = newValue }
  }
}
