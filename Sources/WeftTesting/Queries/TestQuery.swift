/// A way to find elements. A string is a CSS selector.
///
/// ```swift
/// try await page.click("#save")
/// try await page.click(.role("link", name: "Active"))
/// try await page.check(.label("Done").within(.css("li", containing: "Milk")))
/// ```
///
/// Texts and names match whole, whatever their spacing.
public struct TestQuery: ExpressibleByStringInterpolation, CustomStringConvertible, Sendable {
  /// The query as a test would write it.
  public let description: String
  let search: @Sendable (HTMLNode, FieldStates) throws -> [HTMLNode]
  /// Finds the part of the page that is worth showing when the query fails.
  var neighbourhood: [TestQuery] = []

  private init(
    _ description: String, search: @escaping @Sendable (HTMLNode, FieldStates) throws -> [HTMLNode]
  ) {
    self.description = description
    self.search = search
  }

  private init(_ description: String, where test: @escaping @Sendable (HTMLNode) -> Bool) {
    self.init(description) { root, _ in root.descendants.filter { $0.name != nil && test($0) } }
  }

  /// Creates a query from a CSS selector.
  public init(stringLiteral selector: String) {
    self = .css(selector)
  }

  /// The elements that match a CSS selector and, if given, have `text` somewhere in their text.
  public static func css(_ selector: String, containing text: String? = nil) -> TestQuery {
    let description =
      selector.debugDescription + (text.map { " containing \($0.debugDescription)" } ?? "")
    var query = TestQuery(description) { root, fields in
      let parsed = try Selector(parsing: selector)
      return root.descendants.filter { node in
        parsed.matches(node, fields) && text.map { node.visibleText.contains($0.squeezed) } != false
      }
    }
    if let cut = selector.lastIndex(of: " ") {
      query.neighbourhood = [
        .css(String(selector[..<cut].reversed().drop(while: " >+~,".contains).reversed()))
      ]
    }
    return query
  }

  /// The innermost elements with this text.
  public static func text(_ text: String) -> TestQuery {
    let wanted = text.squeezed
    return TestQuery("text \(text.debugDescription)") { node in
      node.visibleText == wanted
        && !node.children.contains { $0.name != nil && $0.visibleText == wanted }
    }
  }

  /// The controls with this `label`, `aria-label`, `aria-labelledby` or, lacking those, placeholder.
  public static func label(_ text: String) -> TestQuery {
    TestQuery("label \(text.debugDescription)") { $0.label == text.squeezed }
  }

  /// The elements with this ARIA role, stated or implied, and if given this accessible name.
  public static func role(_ role: String, name: String? = nil) -> TestQuery {
    TestQuery("role \(role)" + (name.map { " named \($0.debugDescription)" } ?? "")) { node in
      node.role == role && !node.isHidden && (name == nil || node.accessibleName == name?.squeezed)
    }
  }

  /// The items of open menus with this name, those with a tick included.
  public static func menuItem(_ name: String) -> TestQuery {
    TestQuery("menu item \(name.debugDescription)") { node in
      node.role?.hasPrefix("menuitem") == true && !node.isHidden
        && node.accessibleName == name.squeezed
    }
  }

  /// Looks only inside the elements that `container` finds.
  public func within(_ container: TestQuery) -> TestQuery {
    var query = TestQuery("\(self) within \(container)") { root, fields in
      var seen: Set<ObjectIdentifier> = []
      return try container.search(root, fields).flatMap { try search($0, fields) }
        .filter { seen.insert(ObjectIdentifier($0)).inserted }
    }
    query.neighbourhood = [container]
    return query
  }

  /// The one element that matches, or a problem that shows the HTML nearby.
  func one(in root: HTMLNode, _ fields: FieldStates) throws -> HTMLNode {
    let found = try search(root, fields)
    if found.count == 1 { return found[0] }
    guard found.isEmpty else {
      throw Problem(
        "\(found.count) elements match \(self), and there must be one. Narrow it with "
          + "`within` or `:nth-child`:\n\(excerpt(of: found))")
    }
    let nearby = sequence(first: self, next: \.neighbourhood.first).lazy
      .compactMap { try? $0.search(root, fields) }.first { !$0.isEmpty }
    throw Problem("No element matches \(self) in:\n\(excerpt(of: nearby ?? [root]))")
  }
}

/// The markup of `nodes`, cut to what fits in a failure message.
func excerpt(of nodes: [HTMLNode]) -> String {
  let (lines, most) = (HTMLNode.outline(of: nodes, indent: "  "), 60)
  let rest = lines.count > most ? ["  … \(lines.count - most) more lines"] : []
  return (lines.prefix(most) + rest).joined(separator: "\n")
}
