/// One language's text for a key, with its plural forms.
struct Translation: Sendable {
  enum Part: Equatable, Sendable {
    case text(String)
    /// The position of an argument, counted from 0, and how it was written, as in `.2f`.
    case argument(Int, specifier: String)
  }

  /// Texts by plural category, and the argument that chooses among them if the catalog names one.
  struct Plural: Sendable {
    let argument: Int?
    let forms: [String: String]
  }

  /// The text. If it has plural forms as a whole, this is their `other`.
  let plainText: String
  var plural: Plural?
  /// What stands for each `%#@name@`.
  var substitutions: [String: Plural] = [:]

  /// Returns the text's parts. `numbers` has the digits of each argument that is a number.
  func parts(for numbers: [String?], in language: String) -> [Part] {
    func form(of plural: Plural, position: Int?) -> String {
      let index = plural.argument ?? position ?? numbers.firstIndex { $0 != nil } ?? 0
      guard numbers.indices.contains(index), let number = numbers[index] else {
        return plural.forms["other"] ?? ""
      }
      // As on Apple's platforms, `zero` counts in every language.
      let zero = Double(number) == 0 ? plural.forms["zero"] : nil
      return zero ?? plural.forms[PluralRules.category(of: number, in: language)] ?? plural.forms[
        "other"] ?? ""
    }
    return Self.parse(plural.map { form(of: $0, position: nil) } ?? plainText).flatMap {
      part -> [Part] in
      guard case .argument(let position, let specifier) = part, specifier.hasPrefix("#") else {
        return [part]
      }
      guard let plural = substitutions[String(specifier.dropFirst())] else { return [] }
      return Self.parse(
        form(of: plural, position: position), firstArgument: plural.argument ?? position)
    }
  }

  /// Splits a format at its specifiers. A percent sign that starts none is text.
  /// A substitution has `#` and its name as its specifier.
  static func parse(_ format: String, firstArgument: Int = 0) -> [Part] {
    var parts: [Part] = []
    var next = firstArgument
    var rest = format.unicodeScalars[...]
    while let sign = rest.firstIndex(of: "%") {
      parts.append(.text(String(rest[..<sign])))
      rest = rest[sign...].dropFirst()
      if rest.starts(with: "arg".unicodeScalars) {
        rest = rest.dropFirst(3)
        parts.append(.argument(firstArgument, specifier: ""))
      } else if let (position, specifier) = takeSpecifier(from: &rest) {
        parts.append(.argument(position ?? next, specifier: specifier))
        if position == nil { next += 1 }
      } else {
        if rest.first == "%" { rest = rest.dropFirst() }
        parts.append(.text("%"))
      }
    }
    return parts + [.text(String(rest))]
  }

  /// Returns the number of decimals that a specifier such as `%.2f` asks for.
  static func precision(of specifier: String) -> Int? {
    Int(specifier.drop { $0 != "." }.dropFirst().prefix(while: \.isNumber)).map { min($0, 20) }
  }

  private static func takeSpecifier(from text: inout Substring.UnicodeScalarView) -> (
    position: Int?, specifier: String
  )? {
    var rest = text
    func take(anyOf signs: String) -> String {
      let taken = rest.prefix(while: signs.unicodeScalars.contains)
      rest = rest[taken.endIndex...]
      return String(taken)
    }
    var position = Int(take(anyOf: "0123456789")).map { $0 - 1 }
    if position == nil || take(anyOf: "$") != "$" {
      position = nil
      rest = text
    }
    if rest.starts(with: "#@".unicodeScalars), let end = rest.dropFirst(2).firstIndex(of: "@") {
      text = rest[end...].dropFirst()
      return (position, "#" + String(rest[..<end].dropFirst(2)))
    }
    let size = take(anyOf: "0123456789.") + take(anyOf: "lhqz")
    guard let kind = rest.popFirst(), "@diufg".unicodeScalars.contains(kind) else { return nil }
    text = rest
    return (position, size + String(kind))
  }
}
