import Foundation

/// Runs client actions on a page in memory, and keeps their effects through patches and rebuilds.
final class TestActions {
  struct Action {
    let verb: String
    let selector: String
    let values: [String]

    /// A selector that queries do not understand matches nothing.
    func targets(from element: HTMLNode, in client: TestClient) -> [HTMLNode] {
      guard !selector.isEmpty else { return [element] }
      guard let parsed = try? Selector(parsing: selector) else { return [] }
      return client.dom.body.withDescendants.filter { parsed.matches($0, client.fields) }
    }
  }

  private struct Overrides {
    let element: HTMLNode
    var attributes: [(name: String, value: String?)] = []
    var classes: [(name: String, isOn: Bool)] = []

    func apply(to element: HTMLNode) {
      for (name, value) in attributes { element.setAttribute(name, to: value) }
      for (name, isOn) in classes where element.classes.contains(name) != isOn {
        let names = isOn ? element.classes + [name] : element.classes.filter { $0 != name }
        element.setAttribute("class", to: names.joined(separator: " "))
      }
    }
  }

  private var overridden: [Overrides] = []

  /// The actions that an element has for events of these names.
  static func actions(of element: HTMLNode, for names: [String], onWindow: Bool) -> [Action] {
    (element.attribute("data-weft-actions") ?? "").split(separator: " ").compactMap { token in
      let parts = token.split(separator: "!", omittingEmptySubsequences: false).map(String.init)
      guard parts.count >= 4, names.contains(parts[0]), (parts[1] == "w") == onWindow else {
        return nil
      }
      let decoded = parts.map { $0.removingPercentEncoding ?? $0 }
      return Action(verb: decoded[2], selector: decoded[3], values: Array(decoded[4...]))
    }
  }

  func run(_ action: Action, on element: HTMLNode) {
    let index = overridden.firstIndex { $0.element === element }
    var overrides = index.map { overridden.remove(at: $0) } ?? Overrides(element: element)
    if action.verb.hasSuffix("Class") {
      for name in action.values {
        let isOn =
          action.verb == "toggleClass" ? !element.classes.contains(name) : action.verb == "addClass"
        overrides.classes = overrides.classes.filter { $0.name != name } + [(name, isOn)]
      }
    } else if let name = action.values.first {
      let first = action.values.dropFirst().first
      let second = action.values.dropFirst(2).first
      let current = element.attribute(name)
      let isFirst = first == nil ? current != nil : current == first
      let value = action.verb == "set" ? first : isFirst ? second : first ?? ""
      overrides.attributes = overrides.attributes.filter { $0.name != name } + [(name, value)]
    }
    overrides.apply(to: element)
    overridden.append(overrides)
  }

  func restore(in dom: MemoryDOM, after frame: Frame) {
    overridden = overridden.compactMap { old in
      var element: HTMLNode? = dom.id(of: old.element) == nil ? nil : old.element
      if element == nil, case .epoch = frame.operations.first, let id = old.element.attribute("id")
      {
        element = dom.body.descendants.first { $0.attribute("id") == id }
      }
      return element.map {
        Overrides(element: $0, attributes: old.attributes, classes: old.classes)
      }
    }
    for overrides in overridden { overrides.apply(to: overrides.element) }
  }
}
