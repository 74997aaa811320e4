import Foundation
import RandomTrees
import Testing
import WeftTesting

@testable import WeftHTML

/// Each text is read as its one meaning, or refused with the cause.
@Suite struct SpellingTests {
  private static let locales = [
    "en_US", "en_GB", "en_IN", "de_DE", "de_CH", "fr_FR", "es_ES", "pt_BR", "sv_SE", "ru_RU",
    "ja_JP",
    "ar_EG",
  ]

  private func read<Value: FieldValue>(
    _ text: String, in locale: String, as _: Value.Type, type: HTMLAttribute.ControlType = .text
  ) -> Result<Value, FieldProblem> {
    var format = FieldFormat(type: type)
    format.locale = Locale(identifier: locale)
    return Result { () throws(FieldProblem) in try Value(fieldText: text, format: format) }
  }

  /// Returns a text as it may come from a keyboard or a clipboard.
  private func disguised(_ text: String, using random: inout SeededGenerator) -> String {
    let wide = text.unicodeScalars.map {
      ("!"..."~").contains($0) ? String(Unicode.Scalar($0.value + 0xFEE0)!) : String($0)
    }
    let spellings = [text, " \(text) ", "\(text)\u{A0}", "\u{200E}\(text)\t", wide.joined()]
    return spellings.randomElement(using: &random)!
  }

  @Test(arguments: 1...5) func numbers(seed: Int) {
    var random = SeededGenerator(seed: seed)
    for _ in 0..<400 {
      let reader = Self.locales.randomElement(using: &random)!
      let writer =
        Bool.random(using: &random) ? reader : Self.locales.randomElement(using: &random)!
      let places = Int.random(in: 0...4, using: &random)
      let size = [9, 999, 99_999, 999_999_999].randomElement(using: &random)!
      let number = Decimal(Int.random(in: -size...size, using: &random)) / pow(10, places)
      let style = Decimal.FormatStyle(locale: Locale(identifier: writer))
        .precision(.fractionLength(places)).grouping(
          Bool.random(using: &random) ? .automatic : .never)
      let plain = number.formatted(style)
      let text = disguised(
        [plain, plain, "$\(plain)", "\(plain) €"].randomElement(using: &random)!, using: &random)
      let comment: Comment = "\(text.debugDescription) from \(writer) in \(reader)"

      switch read(text, in: reader, as: Decimal.self) {
      case .success(let value) where value != number:
        // It may only be another number if that is just how the reader's own locale writes that one.
        let digits = plain.inPlainSigns
        let own = (0...4).flatMap { places in
          [Decimal.FormatStyle.Configuration.Grouping.automatic, .never].map {
            value.formatted(
              style.locale(Locale(identifier: reader)).precision(.fractionLength(places)).grouping(
                $0)
            ).inPlainSigns
          }
        }
        #expect(writer != reader && own.contains(digits), comment)
      case .success: break
      case .failure(let problem):
        #expect(writer != reader && problem.description.contains("two ways"), comment)
      }
    }
  }

  @Test(
    arguments: [
      ("en_US", "1.000", nil), ("de_DE", "1,000", nil), ("en_US", "1,000", 1000),
      ("de_DE", "1.000", 1000),
      ("en_US", "1.0", 1), ("en_US", "$5", 5), ("fr_FR", "5 €", 5), ("ja_JP", "１５", 15),
    ] as [(String, String, Int?)])
  func wholeNumbers(locale: String, text: String, expected: Int?) {
    let point = Locale(identifier: locale).decimalSeparator!
    #expect(
      read(text, in: locale, as: Int.self) == expected.map(Result.success)
        ?? .failure(.ambiguousNumber(decimalSeparator: point)))
  }

  @Test(arguments: [("fr_FR", "1.5"), ("en_US", "１．５"), ("sv_SE", "1.5"), ("en_US", "$1.50")])
  func aTextWithOneReadingIsTaken(locale: String, text: String) {
    #expect(read(text, in: locale, as: Double.self) == .success(1.5))
  }

  @Test(arguments: 1...5) func dates(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    for _ in 0..<200 {
      let locale = Self.locales.dropLast(2).randomElement(using: &random)!
      calendar.locale = Locale(identifier: locale)
      let year = Int.random(in: 1900...2100, using: &random)
      let month = Int.random(in: 1...12, using: &random)
      let day = Int.random(in: 1...31, using: &random)
      let name = calendar.monthSymbols[month - 1]
      let slashed = ["\(day)/\(month)/\(year)", "\(month)/\(day)/\(year)"]
      let spelling =
        (slashed + [
          "\(year)-\(month)-\(day)", "\(year)/\(month)/\(day)", "\(day).\(month).\(year)",
          "\(day) \(name) \(year)", "\(name.uppercased()) \(day), \(year)",
          "\(year)年\(month)月\(day)日",
        ]).randomElement(using: &random)!
      let parts = DateComponents(year: year, month: month, day: day)
      let expected: Result<Date, FieldProblem> =
        if slashed.contains(spelling), day <= 12, day != month {
          .failure(.ambiguousDate)
        } else if parts.isValidDate(in: calendar) {
          .success(try #require(calendar.date(from: parts)))
        } else {
          .failure(.notADate)
        }
      let text = disguised(spelling, using: &random)
      #expect(
        read(text, in: locale, as: Date.self, type: .date) == expected, "\(text) in \(locale)")
    }
  }
}
