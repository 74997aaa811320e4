#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// How a field shows a number in a format, such as money, and reads it back.
///
/// The format's own parser is not used, for the reason that ``TypedNumber`` gives.
struct NumberStyle<Value> {
  let text: (Value, FieldFormat) -> String
  /// Returns what was typed as a field with no format would take it.
  let plainText: (String, FieldFormat) throws(FieldProblem) -> String

  init<Style: FormatStyle>(_ style: Style, number: @escaping (Value) -> Style.FormatInput?)
  where Style.FormatInput: Numeric, Style.FormatOutput == String {
    func shown(_ number: Style.FormatInput, _ format: FieldFormat) -> String {
      style.following(format.locale) { .gmt }.format(number)
    }
    text = { value, format in number(value).map { shown($0, format) } ?? "" }
    plainText = { (typed, format) throws(FieldProblem) in
      // What the format puts around a number, such as `€` or `%`, may be typed or left out.
      let sample = shown(1, format).inPlainSigns
      let units = [
        sample.prefix { !$0.isDigit },
        Substring(sample.reversed().prefix { !$0.isDigit }.reversed()),
      ]
      let code = style.currencyCode ?? ""
      var rest = typed.inPlainSigns.lowercased()
      for unit in ([code] + units.map { String($0).trimmed }).sorted(by: { $0.count > $1.count })
      where !unit.isEmpty {
        rest = rest.replacing(unit.lowercased(), with: " ", maxReplacements: 1)
      }
      // Another currency's amount is not this field's. `$` is also short for `CA$`.
      if let symbol = rest.first(where: \.isCurrencySymbol) {
        guard code.isEmpty || sample.contains(symbol) else { throw .notANumber }
      }
      let isHundredths = sample.drop { !$0.isDigit }.hasPrefix("100")
      // Arabic has a percent sign of its own, and many keyboards do not.
      if isHundredths, !sample.contains("%") {
        rest = rest.replacing("%", with: " ", maxReplacements: 1)
      }
      guard isHundredths, !rest.trimmed.isEmpty else { return rest }
      return (try Decimal(fieldText: rest, format: format) / 100).fieldText(in: format)
    }
  }
}

extension FormatStyle {
  fileprivate var currencyCode: String? {
    Mirror(reflecting: self).children.first { $0.label == "currencyCode" }?.value as? String
  }
}

extension HTMLElement where Content == EmptyView {
  /// Binds a number that shows in a format for the visitor's locale, such as `.currency(code: "EUR")`.
  ///
  /// The visitor may type it with or without its unit and its separators of thousands.
  public func bind<Style: FormatStyle>(_ value: Binding<Style.FormatInput>, format: Style)
    -> some View
  where Style.FormatInput: FieldValue & Numeric, Style.FormatOutput == String {
    BoundText(element: self, binding: value, style: NumberStyle(format) { $0 })
  }

  /// Binds an optional number that shows in a format. It is nil while the field is blank.
  public func bind<Style: FormatStyle>(_ value: Binding<Style.FormatInput?>, format: Style)
    -> some View
  where Style.FormatInput: FieldValue & Numeric, Style.FormatOutput == String {
    BoundText(element: self, binding: value, style: NumberStyle(format) { $0 })
  }
}
