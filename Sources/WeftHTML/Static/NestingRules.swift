/// Finds nesting that an HTML parser would rearrange, so that first paint differs from the tree.
package struct NestingRules: Equatable, Sendable {
  /// The rules around a shape in which it has no mistake, and the rules in each of its slots.
  private final class Passed: Sendable {
    let around: NestingRules
    let slots: [NestingRules]

    init(around: NestingRules, slots: [NestingRules]) {
      self.around = around
      self.slots = slots
    }
  }

  private static let onlyChildren: [String: Set<String>] = [
    "table": ["caption", "colgroup", "thead", "tbody", "tfoot"], "colgroup": ["col"],
    "thead": ["tr"], "tbody": ["tr"], "tfoot": ["tr"], "tr": ["td", "th"],
    "textarea": [], "title": [], "script": [], "style": [],
  ]
  private static let tableParts = Set(onlyChildren.values.joined())
  private static let allowedInTables: Set = ["script", "style", "template"]
  private static let allowedInSelects = allowedInTables.union([
    "option", "optgroup", "hr", "div", "button", "noscript",
  ])
  private static let closersOfParagraphs: Set = [
    "address", "article", "aside", "blockquote", "dd", "details", "dialog", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hgroup", "hr", "li", "main", "menu", "nav", "ol", "p", "pre", "search", "section",
    "summary", "table", "ul",
  ]
  /// The elements that hide an open `p` or `a` from the parser.
  private static let scopes: Set = [
    "button", "caption", "foreignObject", "object", "td", "template", "th",
  ]

  private var parent = "body"
  /// Which of `a`, `button`, `form` and `p` are open.
  private var open: Set<String> = []

  /// Diagnoses each illegal pair of parent and child in or just above `insertion`.
  package static func check(_ insertion: Insertion) {
    let ancestors = insertion.subtrees.first?.ancestorNames ?? []
    ancestors.reduce(NestingRules()) { $0.inside($1) }.check(insertion.subtrees)
  }

  private func check(_ subtrees: [Subtree]) {
    var shape: Subtree.Shape?
    var slots: [NestingRules] = []
    for subtree in subtrees {
      if subtree.shape !== shape {
        shape = subtree.shape
        let passed = subtree.shape.nesting.load().map {
          unsafeDowncast($0.value as AnyObject, to: Passed.self)
        }
        slots = passed?.around == self ? passed?.slots ?? [] : checkParts(of: subtree)
      }
      for (slot, rules) in slots.enumerated() { rules.check(subtree.content(ofSlot: slot)) }
    }
  }

  /// Returns the rules in each slot.
  private func checkParts(of subtree: Subtree) -> [NestingRules] {
    var stack = [self]
    var slots: [NestingRules] = []
    var valueCount = 0
    var passes = true
    for part in subtree.shape.parts {
      let rules = stack.last ?? self
      // A parser leaves white space where it is.
      var isSpace: Bool {
        part == .text
          && subtree.values[valueCount]?.utf8.allSatisfy(" \t\n\r".utf8.contains) == true
      }
      if let kind = rules.violation(by: part) {
        passes = false
        if !isSpace { subtree.diagnose(kind) }
      }
      switch part {
      case .open(let name): stack.append(rules.inside(name))
      case .close: stack.removeLast()
      case .slot: slots.append(rules)
      case .attribute, .text: valueCount += 1
      case .triggers: break
      }
    }
    if passes {
      _ = subtree.shape.nesting.storeIfNil(AnyMarkup(Passed(around: self, slots: slots)))
    }
    return slots
  }

  private func inside(_ name: String) -> NestingRules {
    var rules = NestingRules(parent: name, open: open)
    if Self.scopes.contains(name) { rules.open.subtract(name == "button" ? ["p"] : ["p", "a"]) }
    if ["a", "button", "form", "p"].contains(name) { rules.open.insert(name) }
    return rules
  }

  private func violation(by part: Subtree.Shape.Part) -> Diagnostic.Kind? {
    switch part {
    case .open(let name):
      conflict(with: name).map { .illegalNesting(child: "<\(name)>", parent: $0) }
    case .text where Self.onlyChildren[parent]?.isEmpty == false:
      .illegalNesting(child: "text", parent: parent)
    default:
      nil
    }
  }

  /// Returns the open element that does not allow `name` here.
  private func conflict(with name: String) -> String? {
    if let allowed = Self.onlyChildren[parent] {
      let isAllowed =
        allowed.contains(name) || (!allowed.isEmpty && Self.allowedInTables.contains(name))
      return isAllowed ? nil : parent
    }
    if parent == "select", !Self.allowedInSelects.contains(name) { return parent }
    if Self.tableParts.contains(name), parent != "template" { return parent }
    if open.contains("p"), Self.closersOfParagraphs.contains(name) { return "p" }
    return open.contains(name) ? name : nil
  }
}

extension Diagnostic.Kind {
  fileprivate static func illegalNesting(child: String, parent: String) -> Self {
    let problem =
      parent == "select"
      ? "where it is no option. Give each view in a Picker a `tag`, or use the `option` element."
      : "which HTML does not allow. Browsers rearrange it on first paint; change one of the two."
    return .other("puts \(child) in <\(parent)>, \(problem)")
  }
}
