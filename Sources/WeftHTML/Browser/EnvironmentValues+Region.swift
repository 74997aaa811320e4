#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

extension EnvironmentValues {
  private static let fallbackLocale = Locale(identifier: "en")

  /// The page's locale, which translations, formats and number fields follow.
  ///
  /// Unless the app sets it, it is the one that the visitor has chosen, or else their browser's.
  public var locale: Locale {
    get {
      if let locale = self[ofType: Locale.self] { return locale }
      let region = isBeingChanged ? nil : bridge?.region?.value
      // With a catalog, the browser's first language may be one that the app does not have.
      if let catalog = stringCatalog {
        return region?.locale(for: catalog) ?? Locale(identifier: catalog.sourceLanguage)
      }
      return (region?.isChosen == true ? nil : reported(\.locale)) ?? region?.locale(for: nil)
        ?? Self.fallbackLocale
    }
    set { self[ofType: Locale.self] = newValue }
  }

  /// The page's time zone, which date and time fields follow.
  ///
  /// Unless the app sets it, it is the browser's. On a browser's first visit it is GMT until
  /// the browser has answered.
  public var timeZone: TimeZone {
    get {
      self[ofType: TimeZone.self] ?? reported(\.timeZone) ?? bridge?.region?.untrackedValue.timeZone
        ?? .gmt
    }
    set { self[ofType: TimeZone.self] = newValue }
  }
}
