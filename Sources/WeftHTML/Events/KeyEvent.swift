import WeftCore

/// A key, named as in the DOM's `KeyboardEvent.key`: `"k"`, `"F2"` or ``enter``.
public struct KeyboardKey: Hashable, Sendable, ExpressibleByStringLiteral {
  /// The key's name.
  public let name: String

  /// Creates a key from its name.
  public init(stringLiteral name: String) {
    self.name = name
  }

  /// Enter or Return.
  public static let enter: Self = "Enter"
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

  /// The filter for this key, spelled as the client spells a key press.
  ///
  /// Shift does not count for a symbol such as `?`, since it depends on the keyboard's layout.
  package func filter(with modifiers: EventModifiers) -> String {
    guard name.count == 1, self != .space else { return modifiers.prefix + Trigger.escape(name) }
    let isLetter = name.lowercased() != name.uppercased()
    return (isLetter ? modifiers : modifiers.subtracting(.shift)).prefix
      + Trigger.escape(name.lowercased())
  }
}

/// A key press or release.
public struct KeyEvent: Equatable, Sendable {
  /// The key.
  public let key: KeyboardKey
  /// The modifier keys that were down.
  public let modifiers: EventModifiers

  init(values: [String]) throws {
    guard values.count == 2 else { throw MalformedEvent() }
    key = KeyboardKey(stringLiteral: values[0])
    modifiers = EventModifiers(prefix: values[1])
  }
}

extension HTMLEvent<KeyEvent> {
  /// Any key goes down.
  public static var keyDown: Self { Self("keydown", decode: KeyEvent.init) }
  /// Any key comes up.
  public static var keyUp: Self { Self("keyup", decode: KeyEvent.init) }

  /// This key goes down with exactly these modifiers. Other keys never leave the browser.
  public static func keyDown(_ key: KeyboardKey, modifiers: EventModifiers = []) -> Self {
    Self("keydown", filter: key.filter(with: modifiers), decode: KeyEvent.init)
  }

  /// This key comes up with exactly these modifiers. Other keys never leave the browser.
  public static func keyUp(_ key: KeyboardKey, modifiers: EventModifiers = []) -> Self {
    Self("keyup", filter: key.filter(with: modifiers), decode: KeyEvent.init)
  }
}
