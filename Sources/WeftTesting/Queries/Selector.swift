/// A parsed list of CSS selectors.
struct Selector {
  typealias Test = (HTMLNode, FieldStates) -> Bool

  let matches: Test

  init(parsing text: String) throws {
    var parser = SelectorParser(source: text, rest: text[...])
    matches = try parser.list()
    guard parser.rest.isEmpty else { throw parser.problem }
  }
}

private struct SelectorParser {
  typealias Test = Selector.Test

  let source: String
  var rest: Substring

  var problem: Problem {
    Problem(
      "The selector \(source.debugDescription) is not understood at "
        + "\(rest.isEmpty ? "its end" : String(rest).debugDescription). Use tags, #id, .class, "
        + "[attribute=value], the combinators, :first-child, :last-child, :nth-child(n), :checked, "
        + ":disabled, :not() and :has() with one step, as in :has(.a) or :has(> .a).")
  }

  mutating func list() throws -> Test {
    var alternatives = [try complex()]
    while take(",") { alternatives.append(try complex()) }
    return { node, fields in alternatives.contains { $0(node, fields) } }
  }

  private mutating func complex() throws -> Test {
    skipSpace()
    var test = try compound()
    while true {
      let hadSpace = skipSpace()
      let candidates: (HTMLNode) -> [HTMLNode]
      if take(">") {
        candidates = { $0.parent.map { [$0] } ?? [] }
      } else if take("+") {
        candidates = { Array($0.earlierElements.prefix(1)) }
      } else if take("~") {
        candidates = { Array($0.earlierElements) }
      } else if hadSpace, let next = rest.first, next != ",", next != ")" {
        candidates = { Array($0.lineage.dropFirst()) }
      } else {
        return test
      }
      skipSpace()
      let (left, right) = (test, try compound())
      test = { node, fields in right(node, fields) && candidates(node).contains { left($0, fields) }
      }
    }
  }

  private mutating func compound() throws -> Test {
    var tests: [Test] = []
    if take("*") {
      tests.append { _, _ in true }
    } else if let tag = try? name().lowercased() {
      tests.append { node, _ in node.name?.lowercased() == tag }
    }
    while let test = try qualifier() { tests.append(test) }
    guard !tests.isEmpty else { throw problem }
    return { node, fields in node.name != nil && tests.allSatisfy { $0(node, fields) } }
  }

  private mutating func qualifier() throws -> Test? {
    if take("#") {
      let id = try name()
      return { node, _ in node.attribute("id") == id }
    }
    if take(".") {
      let name = try name()
      return { node, _ in node.classes.contains(name) }
    }
    if take("[") { return try attribute() }
    return take(":") ? try pseudoClass() : nil
  }

  private mutating func attribute() throws -> Test {
    skipSpace()
    let attribute = try name()
    skipSpace()
    if take("]") { return { node, _ in node.attribute(attribute) != nil } }

    let operators: [(String, (String, String) -> Bool)] = [
      ("=", ==), ("^=", { $0.hasPrefix($1) }), ("$=", { $0.hasSuffix($1) }),
      ("*=", { $0.contains($1) }), ("~=", { $0.split(separator: " ").contains($1[...]) }),
    ]
    guard let compare = operators.first(where: { take($0.0) })?.1 else { throw problem }
    skipSpace()
    let quote = ["\"", "'"].first { take($0) }
    let value = try quote.map { quote in take { String($0) != quote } } ?? name()
    guard quote.map({ take($0) }) != false else { throw problem }
    skipSpace()
    guard take("]") else { throw problem }
    return { node, _ in node.attribute(attribute).map { compare($0, value) } == true }
  }

  private mutating func pseudoClass() throws -> Test {
    let start = rest
    switch try name().lowercased() {
    case "first-child": return { node, _ in node.position == 1 }
    case "last-child":
      return { node, _ in
        !sequence(first: node, next: \.next).dropFirst().contains { $0.name != nil }
      }
    case "checked": return { node, fields in fields.isOn(node) }
    case "disabled": return { node, _ in node.isDisabled }
    case "nth-child":
      guard let position = try argument({ Int(try $0.name()) }), position > 0 else { break }
      return { node, _ in node.position == position }
    case "not":
      let test = try argument { try $0.list() }
      return { !test($0, $1) }
    case "has":
      let (isDirect, test) = try argument { parser in
        let isDirect = parser.take(">")
        parser.skipSpace()
        return (isDirect, try parser.compound())
      }
      return { node, fields in
        (isDirect ? node.children : node.descendants).contains { test($0, fields) }
      }
    default: break
    }
    rest = start
    throw problem
  }

  private mutating func argument<Value>(_ parse: (inout Self) throws -> Value) throws -> Value {
    guard take("(") else { throw problem }
    skipSpace()
    let value = try parse(&self)
    skipSpace()
    guard take(")") else { throw problem }
    return value
  }

  private mutating func name() throws -> String {
    let name = take { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
    guard !name.isEmpty else { throw problem }
    return name
  }

  @discardableResult
  private mutating func skipSpace() -> Bool {
    !take(while: \.isWhitespace).isEmpty
  }

  private mutating func take(_ text: String) -> Bool {
    guard rest.hasPrefix(text) else { return false }
    rest.removeFirst(text.count)
    return true
  }

  private mutating func take(while isIncluded: (Character) -> Bool) -> String {
    let taken = rest.prefix(while: isIncluded)
    rest = rest[taken.endIndex...]
    return String(taken)
  }
}

extension HTMLNode {
  /// The elements before this node among its siblings, nearest first.
  fileprivate var earlierElements: some Sequence<HTMLNode> {
    sequence(first: self, next: \.previous).dropFirst().lazy.filter { $0.name != nil }
  }
}
