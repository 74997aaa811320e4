/// Chooses the plural category of a number, by the rules of the Unicode CLDR.
enum PluralRules {
  /// A test of one operand, such as `i%10!=2..4`.
  private struct Relation {
    let operand: Character
    let modulus: Double?
    let isNegated: Bool
    let ranges: [ClosedRange<Double>]

    init(_ text: Substring) {
      let sides = text.split(separator: "=")
      operand = text.first ?? "n"
      modulus = Double(sides[0].filter(\.isNumber))
      isNegated = sides[0].hasSuffix("!")
      ranges = sides[1].split(separator: ",").map { range in
        let ends = range.split(separator: ".").compactMap { Double($0) }
        return ends[0]...ends[ends.count - 1]
      }
    }

    func holds(for operands: [Character: Double]) -> Bool {
      let whole = operands[operand] ?? 0
      let value = modulus.map(whole.truncatingRemainder) ?? whole
      return (value == value.rounded() && ranges.contains { $0.contains(value) }) != isNegated
    }
  }

  /// For each language its categories, each with alternatives of which all relations have to hold.
  private static let rules: [String: [(category: String, alternatives: [[Relation]])]] = {
    let groups = pluralRuleTable.flatMap { languages, text in
      let categories = text.split(separator: ";").map { rule in
        let sides = rule.split(separator: ":")
        return (
          String(sides[0]),
          sides[1].split(separator: "|").map { $0.split(separator: "&").map(Relation.init) }
        )
      }
      return languages.split(separator: " ").map { (String($0), categories) }
    }
    return Dictionary(uniqueKeysWithValues: groups)
  }()

  /// Returns `zero`, `one`, `two`, `few`, `many` or `other` for digits such as `3` or `1.50`.
  static func category(of number: String, in language: String) -> String {
    let digits = number.drop { $0 == "-" }
    let fraction = digits.drop { $0 != "." }.dropFirst()
    let significant = String(fraction.reversed().drop { $0 == "0" }.reversed())
    let operands: [Character: Double] = [
      "n": Double(digits) ?? 0, "i": Double(digits.prefix { $0 != "." }) ?? 0,
      "v": Double(fraction.count),
      "w": Double(significant.count), "f": Double(fraction) ?? 0, "t": Double(significant) ?? 0,
    ]
    let own =
      rules[language.lowercased()] ?? rules[language.prefix { $0 != "-" }.lowercased()] ?? []
    return own.first { $0.alternatives.contains { $0.allSatisfy { $0.holds(for: operands) } } }?
      .category ?? "other"
  }
}
