#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// How one field writes numbers and dates.
public struct FieldFormat {
  /// The field's `type`.
  let type: HTMLAttribute.ControlType
  /// Gives the parts of a date that the field does not show.
  var baseDate: Date?
  var today = Date(timeIntervalSince1970: 0)
  /// The page's locale. The browser translates for a `number` or `range` field, which gets POSIX.
  public internal(set) var locale = Locale(identifier: "en_US_POSIX")
  /// The page's time zone.
  public internal(set) var timeZone = TimeZone.gmt

  var isNativeNumber: Bool { type == .number || type == .range }
}
