/// What a page has had of things that keep a visitor from acting: `disabled`, `readonly`, `inert`.
/// It only ever rises. Most pages have none, and their events are spared the search for them.
enum Barriers: Comparable {
  case none
  /// An element has such an attribute, but it has never been set.
  case possible
  case present
}

extension TreeWriter {
  package var hasBarriers: Bool { tree.barriers == .present }

  package func noteBarrier(isUp: Bool) {
    tree.barriers = max(tree.barriers, isUp ? .present : .possible)
  }
}

extension Trigger {
  /// Marks an element that is no control, but listens in a view that is disabled.
  package static let disabledAttribute = "data-weft-disabled"

  /// Whether an event is something that a visitor does to an element. The others only report, as a
  /// blur, a size or a hook's message does, and they come from disabled elements too.
  package static func isAction(_ event: String) -> Bool {
    switch event {
    case "click", "input", "change", "submit", "reset", "dblclick", "auxclick", "contextmenu",
      "pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "focus",
      "focusin", "beforeinput", "paste", "cut", "drop", "weft-files", "weft-drop":
      true
    default: event.utf8.starts(with: "key".utf8)
    }
  }
}
