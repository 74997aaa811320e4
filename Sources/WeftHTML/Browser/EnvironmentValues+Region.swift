import WeftCore

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

extension EnvironmentValues {
  private enum LocaleKey: EnvironmentKey {
    static var defaultValue: Locale? { nil }
  }

  private enum TimeZoneKey: EnvironmentKey {
    static var defaultValue: TimeZone? { nil }
  }

  private static let fallbackLocale = Locale(identifier: "en")

  /// The page's locale, which number fields follow.
  ///
  /// Unless the app sets it, it is the browser's, and `en` until the browser has answered.
  public var locale: Locale {
    get { self[LocaleKey.self] ?? reported(\.locale) ?? Self.fallbackLocale }
    set { self[LocaleKey.self] = newValue }
  }

  /// The page's time zone, which date and time fields follow.
  ///
  /// Unless the app sets it, it is the browser's, and GMT until the browser has answered.
  public var timeZone: TimeZone {
    get { self[TimeZoneKey.self] ?? reported(\.timeZone) ?? .gmt }
    set { self[TimeZoneKey.self] = newValue }
  }
}
