/// Sends commands to an element. Get one with ``ElementReference``; it can be passed to a child.
///
/// A command runs after the changes that were made with it, so its element may appear in the same
/// handler. If the element is not on the page by then, the command is dropped.
public struct ElementProxy: Equatable {
  /// Where in its scrolling box an element ends up.
  public enum ScrollAnchor: String, Sendable {
    /// At the top.
    case start
    /// In the middle.
    case center
    /// At the bottom.
    case end
    /// At whichever edge takes the least scrolling, or where it is if it is in view.
    case nearest
  }

  final class Target {
    var element: ElementHandle?
  }

  static let module = "elements"

  let target: Target
  weak var bridge: BrowserBridge?

  /// Whether both come from the same reference.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.target === rhs.target }

  /// Moves the focus to the element.
  public func focus() {
    send("focus")
  }

  /// Scrolls until the element is in view. CSS's `scroll-behavior` decides how smoothly.
  public func scrollIntoView(anchor: ScrollAnchor = .nearest) {
    send("scrollIntoView", [anchor.rawValue])
  }

  /// Opens a `dialog` as a modal one. To tie that to state, use ``HTMLElement/presented(_:)``.
  public func showModal() {
    send("showModal")
  }

  /// Closes a `dialog`.
  public func close() {
    send("close")
  }

  /// Copies `text` to the clipboard, or without it the field's value or the element's text.
  ///
  /// A browser may refuse this so long after the click, and the visitor is then told. For text that
  /// is known beforehand, ``ClientAction/copy(_:)`` is surer.
  public func copyToClipboard(_ text: String? = nil) {
    send("copy", text.map { [$0] } ?? [])
  }

  private func send(_ command: String, _ arguments: [String] = []) {
    bridge?.send(command, arguments, in: Self.module) { [target] in target.element?.id }
  }
}
