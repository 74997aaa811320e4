import WeftFoundation

extension Region {
  init(of request: Request) {
    self.init(
      choice: request.cookie(Self.languageCookie),
      accepted: request.headers.list("Accept-Language"), zone: request.cookie(Self.zoneCookie))
  }
}

extension Request {
  /// The locale that the visitor has chosen, or else their browser's best that the app has.
  public var locale: Locale {
    let catalog = environment.stringCatalog
    return Region(of: self).locale(for: catalog)
      ?? Locale(identifier: catalog?.sourceLanguage ?? "en")
  }
}
