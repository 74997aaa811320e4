#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// A date or a time that a person typed. It is read only where it has one meaning.
///
/// Foundation's parsers take one pattern each, and roll the 31st of February over into March.
struct TypedDate {
  private static let longest = 100

  private var text: String
  private let locale: Locale

  init(_ typed: String, locale: Locale) {
    text = typed.count <= Self.longest ? typed.inPlainSigns.lowercased().squeezed : "?"
    self.locale = locale
  }

  var isUsedUp: Bool { text.isEmpty }

  /// Takes a time off the end, such as `21:30`, `9.30`, `21h30` or `9:30 pm`.
  mutating func takeTime() throws(FieldProblem) -> (hour: Int, minute: Int, second: Int) {
    let pattern =
      #/(?:^|t|,? )([0-9]{1,2})(?:[:.h]([0-9]{2})(?::([0-9]{2})[.0-9]*)?)? ?(?:([ap])\.?m\.?)?$/#
    guard let time = text.firstMatch(of: pattern), time.2 != nil || time.4 != nil,
      var hour = Int(time.1)
    else { throw .notADate }
    if let half = time.4 {
      guard (1...12).contains(hour) else { throw .notADate }
      hour = hour % 12 + (half == "p" ? 12 : 0)
    }
    text = String(text[..<time.range.lowerBound])
    return (hour, Int(time.2 ?? "0") ?? 0, Int(time.3 ?? "0") ?? 0)
  }

  /// Takes a day such as `2030-01-31`, `31.1.2030` or `Jan 31, 2030`, or with `isMonth` its month.
  mutating func takeDay(isMonth: Bool) throws(FieldProblem) -> (year: Int, month: Int, day: Int) {
    let typed = exchange(&text, with: "").replacing(#/([0-9])(?:st|nd|rd|th)\b/#) { $0.1 }
    let isWord = { (sign: Character) in sign.isLetter && !"年月日년월일".contains(sign) }
    guard typed.allSatisfy({ $0.isDigit || $0.isLetter || " -/.,".contains($0) }) else {
      throw .notADate
    }
    let words = typed.split { !isWord($0) }.filter { !["de", "of"].contains($0) }
    var digits = typed.split { !$0.isDigit }
    // A year of two digits could be in any century, and in any place.
    guard digits.count + words.count == (isMonth ? 2 : 3), words.count <= 1,
      let place = digits.firstIndex(where: { $0.count == 4 }),
      let year = Int(digits.remove(at: place)),
      digits.allSatisfy({ $0.count <= 2 }), place == 0 || place == digits.count
    else { throw .notADate }
    let numbers = digits.compactMap { Int($0) }
    if let name = words.first { return (year, try month(named: name), numbers.first ?? 1) }
    if isMonth { return (year, numbers[0], 1) }
    if place == 0 || numbers[1] > 12 { return (year, numbers[0], numbers[1]) }
    // Nobody who writes points puts the month first.
    guard numbers[0] > 12 || numbers[0] == numbers[1] || typed.contains(".") else {
      throw .ambiguousDate
    }
    return (year, numbers[1], numbers[0])
  }

  /// Finds a month by its name, or by three or more of its first letters, in the locale or in English.
  private func month(named name: Substring) throws(FieldProblem) -> Int {
    for locale in [locale, Locale(identifier: "en")] where name.count >= 3 {
      var calendar = Calendar(identifier: .gregorian)
      calendar.locale = locale
      let lists = [calendar.monthSymbols, calendar.standaloneMonthSymbols]
      let found = (0..<12).filter { month in
        lists.contains { $0[month].lowercased().hasPrefix(name) }
      }
      if found.count == 1 { return found[0] + 1 }
    }
    throw .notADate
  }
}
