/// A key press or release.
public struct KeyEvent: Equatable, Codable, Sendable {
  /// The key.
  public let key: KeyboardKey
  /// The modifier keys that were down.
  public let modifiers: EventModifiers

  init(values: [String]) throws {
    guard values.count == 2 else { throw MalformedEvent() }
    key = KeyboardKey(values[0])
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
