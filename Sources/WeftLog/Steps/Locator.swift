/// A way to find one element that a test can spell, and that holds in another run of the app.
package indirect enum Locator: Equatable, Sendable {
  case role(String, name: String)
  case label(String)
  case css(String, containing: String? = nil)
  case within(Locator, container: Locator)

  /// A longer name is no help to a reader.
  private static let longestName = 80

  /// Names an element as a visitor would know it: by its label or its role, if need be within its
  /// row. Failing that, it goes by its id or its position.
  package init(of element: HTMLNode) {
    let body = Array(element.lineage).last ?? element
    let own = Self.names(of: element)
    if let unique = own.first(where: { $0.isUnique(for: element, in: body) }) {
      self = unique
      return
    }
    for container in element.lineage.dropFirst() where container !== body {
      guard let inner = own.first(where: { $0.isUnique(for: element, in: container) }) else {
        break
      }
      if let outer = Self.landmark(container, in: body) {
        self = .within(inner, container: outer)
        return
      }
    }
    self = .css(Self.selector(of: element, in: body))
  }

  /// Whether it names no more than a place on the page.
  package var isByPosition: Bool {
    if case .css(let selector, nil) = self {
      selector.contains(" ") || !selector.hasPrefix("#")
    } else {
      false
    }
  }

  /// The locator as a `TestQuery` in Swift.
  package var code: String {
    if case .css(let selector, nil) = self { selector.literal } else { memberCode }
  }

  private var memberCode: String {
    switch self {
    case .role(let role, let name): ".role(\(role.literal), name: \(name.literal))"
    case .label(let label): ".label(\(label.literal))"
    case .css(let selector, let text):
      ".css(\(selector.literal)\(text.map { ", containing: \($0.literal)" } ?? ""))"
    case .within(let inner, let container): "\(inner.memberCode).within(\(container.code))"
    }
  }

  private static func isUsable(_ text: String) -> Bool {
    !text.isEmpty && text.count <= longestName && !text.hasGeneratedID
      && !text.contains("[redacted:")
  }

  private static func names(of element: HTMLNode) -> [Locator] {
    guard let tag = element.name else { return [] }
    var names: [Locator] = []
    if element.isField, let label = element.label, isUsable(label) {
      names.append(.label(label))
    }
    if let role = element.role, !element.isHidden, case let name = element.accessibleName,
      isUsable(name)
    {
      names.append(.role(role, name: name))
    }
    if names.isEmpty, isPlain(tag), case let text = element.visibleText, isUsable(text) {
      names.append(.css(tag, containing: text))
    }
    return names
  }

  /// Returns what finds a row or a section, and nothing else on the page.
  private static func landmark(_ container: HTMLNode, in body: HTMLNode) -> Locator? {
    if let id = ownID(of: container, in: body) { return .css("#\(id)") }
    let tags = ["li", "tr", "article", "form", "section", "dialog", "nav", "fieldset"]
    let role = container.attribute("role") ?? ""
    let byRole = role == "listitem" || role == "row" ? "[role=\(role)]" : nil
    guard let tag = tags.first(where: { $0 == container.name }) ?? byRole else { return nil }
    let texts = container.descendants.map(\.text.squeezed).filter(isUsable).prefix(3)
    return texts.map { Locator.css(tag, containing: $0) }
      .first { $0.matches(container) && $0.isUnique(for: container, in: body) }
  }

  private static func selector(of element: HTMLNode, in body: HTMLNode) -> String {
    guard let parent = element.parent else { return "body" }
    if let id = ownID(of: element, in: body) { return "#\(id)" }
    let tag = element.name.flatMap { isPlain($0) ? $0 : nil } ?? "*"
    if tag != "*", body.descendants.count(where: { $0.name == tag }) == 1 { return tag }
    let hasTwin = tag == "*" || parent.children.count { $0.name == tag } > 1
    let position = hasTwin ? ":nth-child(\(element.position))" : ""
    return "\(selector(of: parent, in: body)) > \(tag)\(position)"
  }

  /// Returns the id that an author gave the element, if no other element has it.
  private static func ownID(of element: HTMLNode, in body: HTMLNode) -> String? {
    guard let id = element.attribute("id"), isPlain(id), !id.hasGeneratedID else { return nil }
    return body.descendants.count { $0.attribute("id") == id } == 1 ? id : nil
  }

  /// Whether a name can stand in a selector as it is.
  private static func isPlain(_ name: String) -> Bool {
    name.first?.isLetter == true
      && name.allSatisfy { $0.isASCII && ($0.isLowercase || $0.isNumber || "-_".contains($0)) }
  }

  private func isUnique(for element: HTMLNode, in root: HTMLNode) -> Bool {
    !root.descendants.contains { $0 !== element && $0.name != nil && matches($0) }
  }

  /// Says of the locators that `names` and `landmark` make what their queries would.
  private func matches(_ node: HTMLNode) -> Bool {
    switch self {
    case .role(let role, let name):
      node.role == role && node.accessibleName == name && !node.isHidden
    case .label(let label): node.label == label
    case .css(let tag, let text):
      (node.name == tag || node.attribute("role").map { "[role=\($0)]" } == tag)
        && node.visibleText.contains(text ?? "")
    case .within: false
    }
  }
}
