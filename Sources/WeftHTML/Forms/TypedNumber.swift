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

  init(_ typed: String, format: FieldFormat) throws(FieldProblem) {
    guard typed.utf8.count <= 4 * Self.longest else { throw .notANumber }
    var text = Self.normalized(typed).trimmed[...]
    guard !text.isEmpty else { throw .required }
    // Only a browser's own number field is meant to send an exponent.
    if format.isNativeNumber, text.lowercased().contains("e"), Double(text) != nil {
      text = (Decimal(string: String(text))?.description ?? "")[...]
    }
    sign = text.first == "-" ? "-" : ""
    if text.first == "-" || text.first == "+" { text = text.dropFirst().drop { $0 == " " } }

    let point = format.locale.decimalSeparator?.first ?? "."
    let grouping = Self.normalized(format.locale.groupingSeparator ?? ",").first ?? ","
    let separators = [point, grouping, " ", ".", ","]
    guard text.count <= Self.longest, text.contains(where: \.isDigit),
      text.allSatisfy({ $0.isDigit || separators.contains($0) })
    else { throw .notANumber }

    let halves = text.split(separator: point, maxSplits: 1, omittingEmptySubsequences: false)
    let groups = halves[0].split(omittingEmptySubsequences: false) { $0 == grouping || $0 == " " }
    whole = halves[0].isEmpty ? "0" : groups.joined()
    fraction = halves.dropFirst().joined()
    guard (whole + fraction).allSatisfy(\.isDigit), Self.areThousands(groups) else {
      let hasOtherPoint = text.contains { $0 != point && ($0 == "." || $0 == ",") }
      throw hasOtherPoint ? .ambiguousNumber(decimalSeparator: String(point)) : .notANumber
    }
  }

  /// Groups of three, or of two in the middle as in India's `12,34,567`.
  private static func areThousands(_ groups: [Substring]) -> Bool {
    guard let first = groups.first, groups.count > 1 else { return true }
    return (1...3).contains(first.count) && first.first != "0" && groups.last?.count == 3
      && groups.dropFirst().allSatisfy { (2...3).contains($0.count) }
  }

  /// One spelling for each script's digits, and for all kinds of space, dash and apostrophe.
  private static func normalized(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar.properties.generalCategory {
      case .decimalNumber: "\(Int(scalar.properties.numericValue ?? 0))"
      case .format: ""
      case .dashPunctuation: "-"
      case _ where scalar == "\u{2212}": "-"
      case _ where scalar.properties.isWhitespace || scalar == "'" || scalar == "\u{2019}": " "
      default: String(scalar)
      }
    }.joined()
  }
}

extension Character {
  var isDigit: Bool { isASCII && isWholeNumber }
}
