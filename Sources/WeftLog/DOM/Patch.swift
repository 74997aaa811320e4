/// One change to a page, in words instead of wire numbers.
///
/// An element is named by its tag and id (`output#count`), or else its tag and classes (`li.done`).
/// Rows are told apart by position (`li:nth-child(2) span`), or where they move or go, by the start
/// of their text (`li.done "Milk"`).
@nonexhaustive
public enum Patch: Equatable, Sendable, CustomStringConvertible {
  /// A text node got new text.
  case setText(String, in: String)
  /// An attribute got a new value, or with nil was removed.
  case setAttribute(String, to: String?, on: String)
  /// New nodes, as indented markup, went into an element.
  case insert(String, in: String)
  /// A run of siblings moved behind another, or with nil to the start.
  case move([String], after: String?)
  /// A run of siblings was removed.
  case remove([String])
  /// An element's async handler was suspended, or ended.
  case setPending(Bool, on: String)
  /// The page got a new title.
  case setTitle(String)
  /// The elements that views add to the head changed to this markup.
  case setHead(String)
  /// The visitor was shown a notice.
  case notice(String)
  /// The page was emptied, to be built again.
  case reset
  /// The client loaded an optional module.
  case load(String)
  /// The client was told to do something that is no change to the tree, such as to move the focus.
  case command(String, [String], on: String)

  /// The change as a sentence. Only an insertion takes more than one line.
  public var description: String {
    func list(_ names: [String]) -> String {
      names.prefix(3).joined(separator: ", ")
        + (names.count > 3 ? " and \(names.count - 3) more" : "")
    }
    return switch self {
    case .setText(let text, let element): "set text in \(element) to \(text.debugDescription)"
    case .setAttribute(let name, let value?, let element):
      "set \(name) on \(element) to \(value.debugDescription)"
    case .setAttribute(let name, nil, let element): "remove \(name) from \(element)"
    case .insert(let markup, let element):
      "insert in \(element):\n  " + markup.replacing("\n", with: "\n  ")
    case .move(let nodes, let previous):
      "move \(list(nodes)) \(previous.map { "after \($0)" } ?? "to the start")"
    case .remove(let nodes): "remove \(list(nodes))"
    case .setPending(let isPending, let element): "\(element) is \(isPending ? "pending" : "done")"
    case .setTitle(let title): "set the title to \(title.debugDescription)"
    case .setHead(let markup): "set the head to \(markup.debugDescription)"
    case .notice(let text): "show the notice \(text.debugDescription)"
    case .reset: "start from an empty page"
    case .load(let module): "load the module \(module.debugDescription)"
    case .command(let name, let arguments, let element):
      "run \(name)(\(arguments.map(\.debugDescription).joined(separator: ", "))) on \(element)"
    }
  }
}

extension MemoryDOM {
  /// Applies `operation` and says what it did, unless it did nothing that a visitor could tell.
  package func applyAndDescribe(_ operation: Frame.Operation) throws(Mismatch) -> Patch? {
    // Elements are named as they were before the change.
    var patch: Patch?
    switch operation {
    case .text(let id, let text):
      patch = .setText(text, in: try node(id).selector)
    case .append, .editPath:
      return try applyAndDescribe(withWholeValue(operation))
    case .attribute(let id, let name, let value):
      patch = .setAttribute(name, to: value, on: try node(id).selector)
    case .move(let first, let last, let previous):
      patch = .move(
        try siblings(first, last).nodes.map(\.quotedSummary),
        after: previous == 0 ? nil : try node(previous).quotedSummary)
    case .remove(let first, let last):
      patch = .remove(try siblings(first, last).nodes.map(\.quotedSummary))
    case .pending(let id, let isPending): patch = .setPending(isPending, on: try node(id).selector)
    case .title(let title): patch = .setTitle(title)
    case .head(let markup): patch = markup == head ? nil : .setHead(markup)
    case .notice(let text): patch = .notice(text)
    case .epoch(_, let start): patch = start == .adopt || nodes.count == 1 ? nil : .reset
    case .load(let module): patch = .load(module)
    case .command(let id, let name, let arguments):
      patch = .command(name, arguments, on: try node(id).selector)
    case .mount: break
    }
    try apply(operation)
    guard case .mount(let parent, _, _) = operation else { return patch }
    let markup = HTMLNode.outline(of: lastMount.nodes).joined(separator: "\n")
    return .insert(markup, in: try node(parent).selector)
  }
}

extension HTMLNode {
  /// The summary, behind the position of each row on the way from the nearest element with an id.
  fileprivate var selector: String {
    var steps: [String] = []
    for element in lineage where element.name != nil {
      let hasID = element.attribute("id") != nil
      if !hasID, element.hasTwin {
        steps.append("\(element.summary):nth-child(\(element.position))")
      } else if steps.isEmpty {
        steps.append(element.summary)
      }
      if hasID { break }
    }
    return steps.reversed().joined(separator: " ")
  }

  /// Whether a sibling has the same tag and classes. In a list, the nearest one usually has.
  private var hasTwin: Bool {
    let classes = attribute("class")
    return [{ $0.previous }, { $0.next }].contains { (step: @escaping (HTMLNode) -> HTMLNode?) in
      sequence(first: self, next: step).dropFirst().contains {
        $0.name == name && $0.attribute("class") == classes
      }
    }
  }

  /// The summary and the start of the text, such as `li.done "Milk"`.
  package var quotedSummary: String {
    let spaced = withDescendants.map {
      $0.previous?.name == nil && $0.name == nil ? $0.text : " \($0.text)"
    }
    let words = spaced.joined().squeezed
    let quote = (words.count > 30 ? words.prefix(29) + "…" : words).debugDescription
    return name == nil ? quote : words.isEmpty ? summary : "\(summary) \(quote)"
  }
}
