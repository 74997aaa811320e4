/// Finds the string literals in Swift source that are looked up in a catalog.
///
/// It goes by the name of what a literal is passed to, since it cannot know types.
struct SourceKeys {
  private static let takers: Set<String> = [
    "Button", "ContentUnavailableView", "DatePicker", "DisclosureGroup", "FilePicker", "FormError",
    "GroupBox", "Label",
    "LabeledContent", "Link", "LocalizedStringKey", "Menu", "Picker", "ProgressView", "Section",
    "SecureField", "Slider", "Stepper",
    "Tab", "TableColumn", "Text", "TextEditor", "TextField", "Toggle", "accessibilityLabel",
    "alert", "badge", "check",
    "confirmationDialog", "help", "localize", "message", "navigationTitle", "sheet", "toast",
    "value", "chartXAxisLabel", "chartYAxisLabel",
  ]

  /// The keys in the order that they appear. An interpolated value is `%@`, or `%lld` if it looks like a
  /// whole number.
  private(set) var keys: [String] = []
  private var rest: Substring.UnicodeScalarView

  private let integers: Set<Substring>

  /// Returns the names that the sources declare as whole numbers, and as nothing else.
  static func integerNames(in sources: [String]) -> Set<Substring> {
    var isInteger: [Substring: Bool] = [:]
    for source in sources {
      for match in source.matches(of: /(?:let|var) +(\w+) *(?:: *(\w+)|= *(-?[\d_.]+|"))/) {
        let isWhole =
          match.2.map { $0 == "Int" } ?? (match.3.flatMap { Int($0.filter { $0 != "_" }) } != nil)
        isInteger[match.1] = isWhole && isInteger[match.1] != false
      }
    }
    return Set(isInteger.filter(\.value).keys)
  }

  init(in source: String, integers: Set<Substring>) {
    self.integers = integers
    rest = String(source.map { $0 == "\r\n" ? "\n" : $0 })[...].unicodeScalars
    _ = readCode(in: "")
  }

  private mutating func take(_ text: String) -> Bool {
    guard rest.starts(with: text.unicodeScalars) else { return false }
    rest = rest.dropFirst(text.unicodeScalars.count)
    return true
  }

  /// Reads up to the bracket that closes a call of `callee`, and returns the code without its literals.
  private mutating func readCode(in callee: String) -> String {
    var code = ""
    /// The code of the argument that is being read, and its position.
    var argument = (code: "", index: 0)
    while let sign = rest.first {
      if take("//") {
        rest = rest.drop { $0 != "\n" }
      } else if take("/*") {
        while !rest.isEmpty, !take("*/") { rest = rest.dropFirst() }
      } else if sign == "\"" || sign == "#" && rest.drop(while: { $0 == "#" }).first == "\"" {
        let literal = readLiteral()
        let lead = argument.code.filter { !$0.isWhitespace }
        // The branches of `flag ? "a" : "b"` are keys too, and the parts of a sum are not.
        let isTitle =
          argument.index == 0 && Self.takers.contains(callee)
          && (lead.isEmpty
            || lead.contains("?") && !lead.hasSuffix("??") && "?:".contains(lead.last ?? " "))
        let isKey =
          isTitle || callee == "searchable" && lead == "prompt:"
          || lead.contains("LocalizedStringKey")
        if isKey, !["", "%@", "%lld"].contains(literal),
          rest.first(where: { !$0.properties.isWhitespace }) != "+"
        {
          keys.append(literal)
        }
      } else {
        rest = rest.dropFirst()
        if ")]}".unicodeScalars.contains(sign) { break }
        if "([{".unicodeScalars.contains(sign) {
          let name = String(
            code.reversed().prefix { $0.isLetter || $0.isNumber || $0 == "_" }.reversed())
          code += "(" + readCode(in: sign == "(" ? name : "") + ")"
          argument.code += "()"
        } else {
          code.unicodeScalars.append(sign)
          argument.code.unicodeScalars.append(sign)
          if sign == "," || sign == "\n" && callee.isEmpty { argument = ("", argument.index + 1) }
        }
      }
    }
    return code
  }

  /// Reads a literal of any kind, and returns it as a key.
  private mutating func readLiteral() -> String {
    var marks = ""
    while take("#") { marks += "#" }
    let quotes = take("\"\"\"") ? "\"\"\"" : take("\"") ? "\"" : ""
    var indent = ""
    if quotes.count == 3 {
      let lines = String(rest).split(separator: "\n", omittingEmptySubsequences: false)
      indent = String(
        lines.first { $0.drop(while: \.isWhitespace).hasPrefix(quotes + marks) }?.prefix(
          while: \.isWhitespace) ?? "")
      _ = take("\n" + indent)
    }
    var pieces = [""]
    var specifiers: [String] = []
    while !rest.isEmpty, !take(quotes + marks),
      !(quotes.count == 3 && take("\n" + indent + quotes + marks))
    {
      if take("\\" + marks + "(") {
        let value = readCode(in: "").filter { !$0.isWhitespace }
        let name = value.split(separator: ".").last ?? ""
        let isWhole =
          integers.contains(name) || name.lowercased().hasSuffix("count") || value == "Int()"
        specifiers.append(isWhole ? "%lld" : "%@")
        pieces.append("")
      } else {
        pieces[pieces.count - 1] += readCharacter(marks: marks, indent: indent)
      }
    }
    guard !specifiers.isEmpty else { return pieces[0] }
    return zip(pieces, specifiers + [""]).map { $0.replacing("%", with: "%%") + $1 }.joined()
  }

  private mutating func readCharacter(marks: String, indent: String) -> String {
    if take("\n" + indent) { return "\n" }
    let isEscaped = take("\\" + marks)
    if isEscaped, take("\n" + indent) { return "" }
    if isEscaped, take("u{") {
      let digits = rest.prefix { $0 != "}" }
      rest = rest[digits.endIndex...].dropFirst()
      return UInt32(String(digits), radix: 16).flatMap(Unicode.Scalar.init).map(String.init) ?? ""
    }
    let sign = rest.popFirst().map(String.init) ?? ""
    return isEscaped ? ["n": "\n", "t": "\t", "r": "\r", "0": "\0"][sign] ?? sign : sign
  }
}
