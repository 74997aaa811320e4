/// A key, under the name that SwiftUI gives it.
public typealias KeyEquivalent = KeyboardKey

/// A key with its modifiers.
public struct KeyboardShortcut: Hashable, Sendable {
  /// The key.
  public let key: KeyEquivalent
  /// The modifier keys. Control counts as Command too, for keyboards that have none.
  public let modifiers: EventModifiers

  /// Creates a shortcut.
  public init(_ key: KeyEquivalent, modifiers: EventModifiers = .command) {
    self.key = key
    self.modifiers = modifiers
  }

  /// Enter, unless the focus is on something that Enter works by itself.
  public static let defaultAction = Self(.enter, modifiers: [])
  /// Escape.
  public static let cancelAction = Self(.escape, modifiers: [])

  /// The combinations that count as this shortcut.
  fileprivate var variants: [EventModifiers] {
    modifiers.contains(.command) && !modifiers.contains(.control)
      ? [modifiers, modifiers.subtracting(.command).union(.control)] : [modifiers]
  }

  /// The presses that the client listens for. On a Mac, the key called Delete is Backspace.
  fileprivate var filters: String {
    let keys: [KeyEquivalent] = key == .delete ? [.delete, .backspace] : [key]
    return keys.flatMap { variants.map($0.filter) }.joined(separator: " ")
  }

  /// The value of `aria-keyshortcuts`.
  fileprivate var spoken: String {
    let names: [(EventModifiers, String)] = [
      (.control, "Control+"), (.option, "Alt+"), (.command, "Meta+"), (.shift, "Shift+"),
    ]
    let name = key == .space ? "Space" : key.name.count == 1 ? key.name.uppercased() : key.name
    return variants.map { held in names.filter { held.contains($0.0) }.map(\.1).joined() + name }
      .joined(separator: " ")
  }
}

/// A key that was pressed while the focus was in a view.
public struct KeyPress {
  /// Whether an action has dealt with a key.
  public enum Result: Sendable {
    /// The key goes no further, or it goes on to the `onKeyPress` of the views around.
    case handled, ignored
  }

  /// The key.
  public let key: KeyEquivalent
  /// The modifier keys that were down.
  public let modifiers: EventModifiers

  /// The character that the key stands for, or no text for a key such as an arrow.
  public var characters: String { key.name.count == 1 ? key.name : "" }
}

/// One use of `onKeyPress`, and the one around it.
final class KeyHandlers {
  fileprivate let keys: Set<KeyEquivalent>?
  fileprivate let action: (KeyPress) throws -> KeyPress.Result
  fileprivate let outer: KeyHandlers?

  fileprivate init(
    keys: Set<KeyEquivalent>?, action: @escaping (KeyPress) throws -> KeyPress.Result,
    outer: KeyHandlers?
  ) {
    self.keys = keys
    self.action = action
    self.outer = outer
  }

  fileprivate func offer(_ press: KeyPress) throws {
    if try keys?.contains(press.key) == false || action(press) == .ignored {
      try outer?.offer(press)
    }
  }
}

extension View {
  /// Has a key press this button, link or toggle, wherever the focus is. It works in a closed menu too.
  public func keyboardShortcut(_ key: KeyEquivalent, modifiers: EventModifiers = .command)
    -> some View
  {
    keyboardShortcut(KeyboardShortcut(key, modifiers: modifiers))
  }

  /// Has a shortcut such as `.defaultAction` press this button, link or toggle.
  public func keyboardShortcut(_ shortcut: KeyboardShortcut?) -> some View {
    attributes(
      .behavior("hotkey", shortcut?.filters), .aria("keyshortcuts", shortcut?.spoken)
    )
    .ignoringInvalidFields(shortcut == .cancelAction)
  }

  /// Runs `action` when `key` is pressed by itself while the focus is in this view.
  ///
  /// The browser cannot wait for the answer. So an arrow, Home, End or a page key does not scroll, whatever
  /// `action` returns, and any other key also does what it usually does.
  public func onKeyPress(_ key: KeyEquivalent, action: @escaping () throws -> KeyPress.Result)
    -> some View
  {
    onKeyPress(keys: [key]) { _ in try action() }
  }

  /// Runs `action` when one of `keys` is pressed by itself while the focus is in this view.
  public func onKeyPress(
    keys: Set<KeyEquivalent>, action: @escaping (KeyPress) throws -> KeyPress.Result
  ) -> some View {
    hearing(keys, action)
  }

  /// Runs `action` for every key that is pressed while the focus is in this view.
  public func onKeyPress(action: @escaping (KeyPress) throws -> KeyPress.Result) -> some View {
    hearing(nil, action)
  }

  private func hearing(
    _ keys: Set<KeyEquivalent>?, _ action: @escaping (KeyPress) throws -> KeyPress.Result
  ) -> some View {
    EnvironmentReader { environment in
      let handlers = KeyHandlers(keys: keys, action: action, outer: environment.keyHandlers)
      let scrolling: Set<KeyEquivalent> = [
        .upArrow, .downArrow, .leftArrow, .rightArrow, .home, .end, .pageUp, .pageDown,
      ]
      let events: [HTMLEvent<KeyEvent>] =
        keys?.sorted { $0.name < $1.name }.map {
          scrolling.contains($0) ? .keyDown($0).preventingDefault() : .keyDown($0)
        } ?? [.keyDown]
      return self.environment(\.keyHandlers, handlers).changingElements { element in
        events.reduce(element) { element, event in
          element.on(event.stoppingPropagation()) { (key: KeyEvent) in
            try handlers.offer(KeyPress(key: key.key, modifiers: key.modifiers))
          }
        }
      }
    }
  }
}

extension EnvironmentValues {
  var keyHandlers: KeyHandlers? {
    get { self[ofType: KeyHandlers.self] }
    set { self[ofType: KeyHandlers.self] = newValue }
  }
}
