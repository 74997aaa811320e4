#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// A value whose text depends on the environment.
package protocol DeferredText: Equatable, Sendable {
  func string(in environment: EnvironmentValues) -> String

  /// The digits that a plural is chosen by, if the value is a number.
  var pluralNumber: String? { get }
}

extension DeferredText {
  package var pluralNumber: String? { nil }

  func equals(_ other: any DeferredText) -> Bool { self == other as? Self }
}

/// A value in a format.
package struct FormattedText<Style: FormatStyle & Sendable>: DeferredText
where Style.FormatInput: Equatable & Sendable, Style.FormatOutput == String {
  private let value: Style.FormatInput
  private let style: Style

  package init(_ value: Style.FormatInput, style: Style) {
    self.value = value
    self.style = style
  }

  package var pluralNumber: String? { value is any Numeric ? "\(value)" : nil }

  package func string(in environment: EnvironmentValues) -> String {
    style.following(environment.locale) { environment.timeZone }.format(value)
  }
}

extension FormatStyle {
  /// Returns the style with this locale and zone, except where it has been given its own.
  func following(_ locale: Locale, timeZone: () -> TimeZone) -> Self {
    let localized = self.locale(.autoupdatingCurrent) == self ? self.locale(locale) : self
    switch localized {
    case var style as Date.FormatStyle where style.timeZone == .autoupdatingCurrent:
      style.timeZone = timeZone()
      return style as? Self ?? localized
    case var style as Date.IntervalFormatStyle where style.timeZone == .autoupdatingCurrent:
      style.timeZone = timeZone()
      return style as? Self ?? localized
    default: return localized
    }
  }
}
