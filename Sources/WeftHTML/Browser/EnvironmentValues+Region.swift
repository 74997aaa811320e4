#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

extension EnvironmentValues {
  private static let fallbackLocale = Locale(identifier: "en")

  /// The page's locale, which number fields follow.
  ///
  /// Unless the app sets it, it is the browser's, and `en` until the browser has answered.
  public var locale: Locale {
    get { self[ofType: Locale.self] ?? reported(\.locale) ?? Self.fallbackLocale }
    set { self[ofType: Locale.self] = newValue }
  }

  /// The page's time zone, which date and time fields follow.
  ///
  /// Unless the app sets it, it is the browser's, and GMT until the browser has answered.
  public var timeZone: TimeZone {
    get { self[ofType: TimeZone.self] ?? reported(\.timeZone) ?? .gmt }
    set { self[ofType: TimeZone.self] = newValue }
  }
}
