import WeftFoundation

/// What a request tells of a visitor's locale and time zone, so that first paint has them.
package struct Region: Codable, Equatable {
  package static let languageCookie = "weft-language"
  package static let zoneCookie = "weft-zone"
  package static let command = "rememberLanguage"
  private static let mostLanguages = 8

  /// The identifiers of known locales, the most wanted first.
  private var localeNames: [String] = []
  private var zoneName: String?
  /// Whether the visitor has picked the language in the app, so that the browser has no say.
  private(set) var isChosen = false

  package init() {}

  /// Takes the values of the two cookies and of the header `Accept-Language`.
  package init(choice: String?, accepted: [String], zone: String?) {
    let weighted = accepted.prefix(4 * Self.mostLanguages).map { item in
      let parts = item.lowercased().filter { $0 != " " }.split(separator: ";")
      return (
        tag: String(parts.first?.prefix(35) ?? ""),
        weight: parts.first { $0.hasPrefix("q=") }.flatMap { Double($0.dropFirst(2)) } ?? 1
      )
    }
    localeNames = weighted.filter { $0.weight > 0 }.sorted { $0.weight > $1.weight }.prefix(
      Self.mostLanguages
    )
    .compactMap { Locale.read(report: $0.tag)?.identifier }
    zoneName = zone.flatMap { TimeZone.read(report: "\($0) ") }?.identifier
    if let choice { choose(choice) }
  }

  var timeZone: TimeZone? { zoneName.flatMap(TimeZone.init(identifier:)) }

  /// Returns the most wanted locale whose language the catalog has, or else the most wanted.
  package func locale(for catalog: StringCatalog?) -> Locale? {
    (localeNames.first { catalog?.hasLanguage(of: $0) == true } ?? localeNames.first).map(
      Locale.init(identifier:))
  }

  /// Takes the visitor's own choice. If that names no region, the browser's for that language counts.
  mutating func choose(_ tag: String) {
    guard let known = Locale.read(report: tag)?.identifier else { return }
    let name = localeNames.first { LanguageTag($0).language == known } ?? known
    localeNames = [name] + localeNames.filter { $0 != name }.prefix(Self.mostLanguages)
    isChosen = true
  }
}

/// The direction in which lines of text run.
public enum LayoutDirection: Sendable {
  /// As in English, or as in Arabic.
  case leftToRight, rightToLeft
}

/// Changes the language of the page at once, and of this browser's later visits.
///
/// ```swift
/// @Environment(\.setLanguage) private var setLanguage
/// …
/// Button("Deutsch") { setLanguage("de") }
/// ```
public struct SetLanguageAction {
  fileprivate let environment: EnvironmentValues

  /// Takes a tag such as `de` or `pt-BR`. One that names no known language changes nothing.
  public func callAsFunction(_ tag: String) {
    guard let bridge = environment.bridge, var region = bridge.region?.untrackedValue,
      Locale.read(report: tag) != nil
    else { return }
    region.choose(tag)
    bridge.region?.update(to: region)
    bridge.send(Region.command, [LanguageTag(tag).description], in: PageLanguage.module)
  }
}

extension EnvironmentValues {
  private enum AppLanguageKey: EnvironmentKey {
    static let defaultValue = "en"
  }

  /// The language of an app that has no catalog.
  package var appLanguage: String {
    get { self[AppLanguageKey.self] }
    set { self[AppLanguageKey.self] = newValue }
  }

  /// The language that the page is in, such as `de`: the catalog's best for the locale, or else the app's.
  public var language: String { stringCatalog?.language(for: locale) ?? appLanguage }

  /// The direction of the page's language.
  public var layoutDirection: LayoutDirection {
    LanguageTag(language).isRightToLeft ? .rightToLeft : .leftToRight
  }

  /// Changes the language of the page, and remembers it in this browser.
  public var setLanguage: SetLanguageAction { SetLanguageAction(environment: self) }
}
