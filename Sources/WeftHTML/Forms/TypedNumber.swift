import WeftFoundation

/// A number that a person typed, in ASCII digits.
///
/// Foundation's parsers skip a grouping separator wherever it stands and stop at the first stray
/// letter, so in English they read `1,5` as 15 and `12x` as 12. This refuses both.
struct TypedNumber {
  private static let longest = 100

  let sign: String
  let whole: String
  let fraction: String

  var plain: String { "\(sign)\(whole).\(fraction)0" }

  /// Whether the separator could as well be one between thousands, as in `1.000`.
  var looksLikeThousands: Bool { Self.areThousands([whole[...], fraction[...]]) }

  init(_ typed: String, format: FieldFormat) throws(FieldProblem) {
    guard typed.utf8.count <= 4 * Self.longest else { throw .notANumber }
    var text = typed.inPlainSigns.trimmed[...]
    guard !text.isEmpty else { throw .required }
    // Only a browser's own number field is meant to send an exponent.
    if format.isNativeNumber, text.lowercased().contains("e"), Double(text) != nil {
      text = (Decimal(string: String(text))?.description ?? "")[...]
    }
    (sign, text) = Self.signAndDigits(of: text, locale: format.locale)

    let point = format.decimalSeparator
    let grouping = (format.locale.groupingSeparator ?? ",").inPlainSigns.first ?? ","
    let separators = [point, grouping, " ", ".", ",", "\u{66B}"]
    guard text.count <= Self.longest, text.contains(where: \.isDigit),
      text.allSatisfy({ $0.isDigit || separators.contains($0) })
    else { throw .notANumber }

    var readings = [Self.reading(of: text, point: point, grouping: grouping)].compactMap(\.self)
    // Another language's way is taken if it is the only one. But where the locale's own separator of
    // thousands is out of place, a digit may as well be missing.
    if readings.isEmpty, grouping == " " || !text.contains(grouping) {
      readings = [(".", ","), (",", "."), ("\u{66B}", " ")].compactMap {
        Self.reading(of: text, point: $0, grouping: $1)
      }
    }
    guard let reading = readings.first, readings.allSatisfy({ $0 == reading }) else {
      let hasOtherPoint = text.contains { $0 != point && ($0 == "." || $0 == ",") }
      throw hasOtherPoint ? .ambiguousNumber(decimalSeparator: String(point)) : .notANumber
    }
    (whole, fraction) = reading
  }

  /// Takes off the sign, and one currency on either side of it or at the end.
  private static func signAndDigits(of text: Substring, locale: Locale) -> (String, Substring) {
    guard let first = text.firstIndex(where: { $0.isDigit || $0 == "." || $0 == "," }),
      let last = text.lastIndex(where: \.isDigit), first <= last
    else { return ("", text) }
    let end = text[last...].dropFirst().firstIndex { $0 != "." && $0 != "," } ?? text.endIndex
    let lead = text[..<first].filter { $0 != " " }
    let unit = lead.filter { $0 != "-" && $0 != "+" }
    let tail = text[end...].filter { $0 != " " }
    let currency = unit + tail
    // A cent is no amount of the same unit.
    let isSymbol =
      currency.count <= 3 && currency.dropLast().allSatisfy(\.isUppercase)
      && currency.last.map { $0.isCurrencySymbol && $0 != "¢" } == true
    let isCurrency =
      isSymbol || [locale.currencySymbol, locale.currency?.identifier].contains(currency)
    guard lead.count - unit.count <= 1, unit.isEmpty || tail.isEmpty, currency.isEmpty || isCurrency
    else { return ("", text) }
    return (lead.contains("-") ? "-" : "", text[first..<end])
  }

  private static func reading(of text: Substring, point: Character, grouping: Character)
    -> (whole: String, fraction: String)?
  {
    let halves = text.split(separator: point, maxSplits: 1, omittingEmptySubsequences: false)
    // One number has one separator of thousands.
    let separator = halves[0].contains(" ") ? " " : grouping
    let groups = halves[0].split(separator: separator, omittingEmptySubsequences: false)
    let whole = halves[0].isEmpty ? "0" : groups.joined()
    let fraction = halves.dropFirst().joined()
    return (whole + fraction).allSatisfy(\.isDigit) && areThousands(groups)
      ? (whole, String(fraction)) : nil
  }

  /// Groups of three, or of two in the middle as in India's `12,34,567`.
  private static func areThousands(_ groups: [Substring]) -> Bool {
    guard let first = groups.first, groups.count > 1 else { return true }
    return (1...3).contains(first.count) && first.first != "0" && groups.last?.count == 3
      && groups.dropFirst().allSatisfy { (2...3).contains($0.count) }
  }
}

extension FieldFormat {
  var decimalSeparator: Character { locale.decimalSeparator?.first ?? "." }
}

extension String {
  /// The text with one spelling for each script's digits, for full-width forms, and for all kinds of
  /// space, dash and apostrophe.
  var inPlainSigns: String {
    unicodeScalars.map { scalar in
      switch (scalar, scalar.properties.generalCategory) {
      case (_, .decimalNumber): "\(Int(scalar.properties.numericValue ?? 0))"
      case (_, .format): ""
      case (_, .dashPunctuation), ("\u{2212}", _): "-"
      case ("\u{FF01}"..."\u{FF5E}", _): String(Unicode.Scalar(UInt8(scalar.value - 0xFEE0)))
      case ("\u{3002}", _): "."
      case ("\u{3001}", _): ","
      case ("'", _), ("\u{2019}", _), ("\u{66C}", _): " "
      default: scalar.properties.isWhitespace ? " " : String(scalar)
      }
    }.joined()
  }
}

extension Character {
  var isDigit: Bool { isASCII && isWholeNumber }
}
