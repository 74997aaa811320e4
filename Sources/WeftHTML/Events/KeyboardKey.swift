/// A key, named as in the DOM's `KeyboardEvent.key`: `"k"`, `"F2"` or ``enter``.
public struct KeyboardKey: Hashable, Codable, Sendable, ExpressibleByStringLiteral {
  /// The key's name.
  public let name: String

  /// Creates a key from its name.
  public init(_ name: String) {
    self.name = name
  }

  /// Creates a key from a literal name.
  public init(stringLiteral name: String) {
    self.init(name)
  }

  /// Enter or Return.
  public static let enter: Self = "Enter"
  /// Enter or Return, under the name that SwiftUI gives it.
  public static let `return` = enter
  /// Home.
  public static let home: Self = "Home"
  /// End.
  public static let end: Self = "End"
  /// Page Up.
  public static let pageUp: Self = "PageUp"
  /// Page Down.
  public static let pageDown: Self = "PageDown"
  /// Escape.
  public static let escape: Self = "Escape"
  /// Tab.
  public static let tab: Self = "Tab"
  /// The space bar.
  public static let space: Self = " "
  /// Backspace.
  public static let backspace: Self = "Backspace"
  /// Forward delete.
  public static let delete: Self = "Delete"
  /// The up arrow.
  public static let upArrow: Self = "ArrowUp"
  /// The down arrow.
  public static let downArrow: Self = "ArrowDown"
  /// The left arrow.
  public static let leftArrow: Self = "ArrowLeft"
  /// The right arrow.
  public static let rightArrow: Self = "ArrowRight"

  /// Returns the filter for this key, spelled as the client spells a key press.
  ///
  /// Shift does not count for a symbol such as `?`, since it depends on the keyboard's layout.
  package func filter(with modifiers: EventModifiers) -> String {
    guard name.count == 1, self != .space else { return modifiers.prefix + Trigger.escape(name) }
    let isLetter = name.lowercased() != name.uppercased()
    return (isLetter ? modifiers : modifiers.subtracting(.shift)).prefix
      + Trigger.escape(name.lowercased())
  }
}
