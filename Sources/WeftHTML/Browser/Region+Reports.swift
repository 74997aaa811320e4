#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

// Foundation keeps every locale and zone that it has made for as long as the process runs. So a
// client's text only ever chooses among a fixed number of them.

extension Locale: BrowserFact {
  package static let factName = "locale"

  /// Foundation's identifiers by their lower-case form. Browsers leave out the script: `zh-TW`.
  private static let identifiers: [String: String] = {
    let spellings = availableIdentifiers.flatMap { identifier in
      let parts = identifier.split(separator: "_")
      return [identifier, parts.filter { $0.count != 4 }.joined(separator: "_")]
    }
    return Dictionary(spellings.map { ($0.lowercased(), $0) }) { first, _ in first }
  }()

  /// Reads a language tag as the closest known locale, by dropping subtags from its end.
  package static func read(report: String) -> Self? {
    let subtags = report.lowercased().split { $0 == "-" || $0 == "_" }.prefix(3)
    for last in subtags.indices.reversed() {
      if let known = identifiers[subtags[...last].joined(separator: "_")] {
        return Locale(identifier: known)
      }
    }
    return nil
  }
}

extension TimeZone: BrowserFact {
  package static let factName = "zone"

  /// Reads `NAME MINUTES`. The offset stands in for a zone that is newer than Foundation's data.
  package static func read(report: String) -> Self? {
    let parts = report.split(separator: " ", omittingEmptySubsequences: false)
    guard parts.count == 2 else { return nil }
    if isDatabaseName(parts[0]), let zone = TimeZone(identifier: String(parts[0])) { return zone }
    guard let minutes = Int(parts[1]), (-1080...1080).contains(minutes), minutes.isMultiple(of: 15)
    else { return nil }
    return TimeZone(secondsFromGMT: minutes * 60)
  }

  /// `knownTimeZoneIdentifiers` lacks old names that browsers report, so Foundation has to judge.
  /// It keeps no name that it refuses, but takes countless spellings of an offset from GMT.
  private static func isDatabaseName(_ name: Substring) -> Bool {
    let lowercased = name.lowercased()
    return !name.isEmpty && !lowercased.hasPrefix("gmt") && !lowercased.hasPrefix("utc")
      && lowercased.utf8.allSatisfy("abcdefghijklmnopqrstuvwxyz0123456789/_+-".utf8.contains)
  }
}
