import Weft

/// A live view, as text with buttons to press.
final class Screen {
  private let renderer = PlainTextRenderer()
  private let scheduler = QueueScheduler()
  private let reconciler: Reconciler

  init(_ view: some View) {
    reconciler = scheduler.run { [renderer, scheduler] in
      Reconciler(view, renderer: renderer, scheduler: scheduler) { print("Error: \($0)") }
    }
    scheduler.run(reconciler.start)
  }

  deinit {
    scheduler.run(reconciler.stop)
  }

  var text: String { scheduler.run { renderer.root.lines.joined(separator: "\n") } }

  /// Presses the first button with this title, in any letter case. Returns false if there is none.
  func press(_ title: String) -> Bool {
    let words = title.lowercased().split(whereSeparator: \.isWhitespace)
    return scheduler.run {
      let button = renderer.root.buttons.first {
        $0.title.lowercased().split(whereSeparator: \.isWhitespace) == words
      }
      if let button { reconciler.send("click", to: button.id) }
      return button != nil
    }
  }
}
