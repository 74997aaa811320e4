/// Names that were stored with stable paths of version 1, and the way from today's tree to them.
///
/// Version 1 spelled out the private bodies of built-in views. The text of a path does not say
/// whether its `Section` is Weft's or the author's, so the search starts from a mounted node, which
/// knows. A name of version 1 must never be looked up as one of version 2.
package struct Version1Paths {
  /// The start of a stored name, and what version 1 counted ahead of the author's next sibling.
  private struct Candidate {
    var text: String
    var earlier: [Substring] = []
  }

  /// How version 1 went on from the name of each built-in view. This table is frozen.
  ///
  /// A route lists the parts of today's path, and ends in `@` for the view's own handlers or in `.`
  /// for its own cells. A route that is not listed added nothing. In a spelling, `%` is the next key,
  /// `?` is either branch, and `N` is the number after those of the author's conditions. The words
  /// after a space were counted ahead of the author's content, where `@` is the view's own handlers.
  private static let spellings: [String: [String: [String]]] = {
    func field(_ way: String) -> [String: [String]] {
      [
        "@": ["/if[?]\(way)/BoundText/if[?]"], ".": ["/if[?]\(way)/BoundText.field"],
        "label": label,
      ]
    }
    let label = ["/if[true]/if[true]/AnyView"]
    let form = "/if[true]/AnyView/BoundForm"
    let choices = ["/if[true]/if#2[?]", "/if[false]/if[?]"].map {
      "/Picker\($0)/AnyView/BoundChoice"
    }
    let lazy = "/if[true]/LazyRows/if[false]"
    let pager = "[true]/Pager/if[true]/if[true]/if[?]/Button"
    let list = [
      "content": ["/if[false]"], "row content": ["\(lazy)/ForEach%/AnyView"],
      "@": [lazy, "/if[true]/if\(pager)"],
    ]
    let sheet = "/if[true]/key%/Modal/Portal"
    let alert = "/if[true]/Modal/Portal"
    return [
      "TextField": field("/LineInput/AnyView"), "SecureField": field("/LineInput/AnyView"),
      "Slider": field("/AnyView"), "DatePicker": field("/AnyView"), "TextEditor": field(""),
      "Toggle": [
        "@": ["/if[?]/BoundCheckbox"], ".": ["/if[?]/BoundCheckbox.field"], "label": label,
      ],
      "Button": ["label": ["/AnyView"]],
      "Form": ["@": [form], ".": [form], "content": ["\(form)/AnyView", "/if[false]/AnyView"]],
      "Picker": [
        "@": choices.map { "\($0)/if[true]" }, ".": choices.map { "\($0).field" },
        "content": choices.map { "\($0)/if[?]/AnyView" },
      ],
      "PickerOption": [
        "@": ["/if[true]/if[true]/TaggedChoice"],
        "content": ["/if[true]/if[true] TaggedChoice", "/if[false]/TaggedChoice"],
      ],
      "BoundText": ["@": ["/if[?]"], ".": [".field"]],
      "BoundCheckbox": [".": [".field"]],
      "BoundChoice": ["@": ["/if[?]"], ".": [".field"], "content": ["/if[?] @"]],
      "BoundForm": ["content": [" @"]],
      "TaggedChoice": ["content": [" @"]],
      "List": list, "LazyVGrid": list, "LazyHGrid": list,
      "Section": ["header": ["/if[true]"], "content": ["/if#2[?]"], "footer": ["/if#3[true]"]],
      "Table": [
        "@": [lazy, "/if#2\(pager)"], "column @": ["/ForEach%/TableHeader/if[true]"],
        "row column content": [
          "/if[false]/ForEach%/ForEach%/AnyView", "\(lazy)/ForEach%/AnyView/ForEach%/AnyView",
        ],
      ],
      "Feed": ["row content": ["/ForEach%"]],
      "PagedSource": ["@": ["/ifN\(pager)"]],
      "ErrorBoundary": ["content": ["/if[false]"], "fallback": ["/if[true]"]],
      "Sheet": ["item @": [sheet], "item content": ["\(sheet) if @weft-dismiss"]],
      "Alert": [
        "@": [alert], "message": ["\(alert) @weft-dismiss"],
        "actions": ["\(alert)/ifN[false]"],
      ],
    ]
  }()

  /// The names in the order of their bytes, so that those with the same start are adjacent.
  private let names: [String]

  package init(_ names: some Sequence<String>) {
    self.names = names.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
  }

  /// Returns the name that is `prefix` followed by the cell's path in version 1, if there is one.
  package func name(of cell: SavedCell, after prefix: String = "") -> String? {
    name(of: StablePath(of: cell.node), after: prefix, own: ".") { _, _ in ".\(cell.name)" }
  }

  /// Returns the name that version 1 gave to a handler of `site`, such as `@receive#2`.
  package func name(of handler: String, at site: ViewSite) -> String? {
    name(of: site.stablePath, own: "@") { _, _ in handler }
  }

  /// Returns the name that version 1 gave to the handler that node `id` has for `event`.
  package func name(ofHandlerFor event: String, on id: Int, in tree: Tree) -> String? {
    guard let place = tree.handlerPlace(for: event, on: id) else {
      return tree.handlerPath(for: event, on: id).flatMap { names.contains($0) ? $0 : nil }
    }
    return name(of: place.path, own: "@") { earlier, view in
      let own = earlier.contains("@") ? view?.ownHandlerCount(for: event) ?? 0 : 0
      let count = place.earlierUses + own + earlier.count { $0 == "@\(event)" }
      return "@" + StablePath.numbered(event, after: count)
    }
  }

  private func name(
    of path: StablePath, after prefix: String = "", own: String,
    ending: (_ earlier: [Substring], _ lastView: Node?) -> String
  ) -> String? {
    var candidates = [Candidate(text: prefix)]
    var lastNode: Node?
    var steps = path.steps[...]
    while case .node(let node, let earlierUses)? = steps.popFirst() {
      var route: [String] = []
      var keys: [String] = []
      while let step = steps.first, !step.isNode {
        if case .key(let key, _) = step { keys.append(key) }
        if case .part(let part) = step { route.append("\(part)") }
        steps.removeFirst()
      }
      // A path that ends in none of the author's parts names something of the view's own.
      if steps.isEmpty, route.last.map(["row", "column", "item"].contains) ?? true {
        route.append(own)
      }
      let routes = (node as? ViewNode)?.type.isBuiltIn == true ? Self.spellings[node.label] : nil
      let spellings = routes?[route.joined(separator: " ")] ?? [keys.isEmpty ? "" : "%"]
      let continuations = spellings.flatMap { Self.expand($0, keys: keys, in: node) }
      candidates = candidates.flatMap { start in
        let count = earlierUses + start.earlier.count { $0 == node.label }
        let step = (lastNode == nil ? "" : "/") + StablePath.numbered(node.label, after: count)
        return continuations.map {
          Candidate(text: start.text + step + $0.text, earlier: $0.earlier)
        }
      }
      // Without this, nested views would multiply their alternatives.
      candidates.removeAll { firstName(from: $0.text)?.utf8.starts(with: $0.text.utf8) != true }
      if candidates.isEmpty { return nil }
      lastNode = node
    }
    return candidates.map { $0.text + ending($0.earlier, lastNode) }
      .first { firstName(from: $0) == $0 }
  }

  private static func expand(_ spelling: String, keys: [String], in view: Node) -> [Candidate] {
    let words = spelling.split(separator: " ", omittingEmptySubsequences: false)
    var keys = keys[...]
    var texts = [""]
    for character in words[0] {
      let choices =
        switch character {
        case "%": [keys.popFirst() ?? ""]
        case "?": ["true", "false"]
        case "N": [StablePath.numbered("", after: view.authorsConditionCount)]
        default: [String(character)]
        }
      texts = texts.flatMap { text in choices.map { text + $0 } }
    }
    return texts.map { Candidate(text: $0, earlier: Array(words.dropFirst())) }
  }

  /// Returns the first name that does not sort before `text`.
  private func firstName(from text: String) -> String? {
    var range = names.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      let isBefore = names[middle].utf8.lexicographicallyPrecedes(text.utf8)
      range = isBefore ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return names.dropFirst(range.lowerBound).first
  }
}

extension StablePath.Step {
  fileprivate var isNode: Bool {
    if case .node = self { true } else { false }
  }
}

extension Node {
  /// How many conditions the author wrote directly in this built-in view's content or message.
  fileprivate var authorsConditionCount: Int {
    children.reduce(0) { count, child in
      if child.pathPosition.isHidden { return count + child.authorsConditionCount }
      return count + (child.label == "if" && child.pathPosition.part != .actions ? 1 : 0)
    }
  }

  /// How many handlers this built-in view has for `event`, apart from those in the author's content.
  fileprivate func ownHandlerCount(for event: String) -> Int {
    let elements = (self as? Block)?.shape.nodes.filter { $0.pathPart == nil } ?? []
    return children.filter(\.pathPosition.isHidden)
      .reduce(elements.flatMap(\.triggers).count { $0.name == event }) {
        $0 + $1.ownHandlerCount(for: event)
      }
  }
}
