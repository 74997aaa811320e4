/// One thing that a visitor or a test does to a page. Each is one call of the test kit.
package enum VisitStep: Equatable, Sendable {
  case click(Locator)
  case clickHolding(Locator, EventModifiers)
  case doubleClick(Locator)
  case rightClick(Locator)
  case type(String, into: Locator)
  case select([String], in: Locator)
  case check(Locator, Bool)
  case submit(Locator)
  case press(KeyboardKey, EventModifiers, in: Locator?)
  /// A pointer event, by its name in the DOM.
  case point(String, at: Locator, x: Double, y: Double)
  case drag(Locator, to: Locator)
  case upload(name: String, text: String, to: Locator)
  case visit(String)
  case advanceClock(milliseconds: Int)
  case blur, goBack, goForward, reload
  case holdEvents, holdFrames, releaseLink, disconnect, reconnect, restart

  /// The DOM's names of the pointer events, with those that they have in Swift.
  package static let pointerEvents = [
    "pointerdown": "pointerDown", "pointerup": "pointerUp", "pointermove": "pointerMove",
    "pointerenter": "pointerEnter", "pointerleave": "pointerLeave",
  ]

  /// Returns the key press that a listener such as `keydown:ctrl+k` waits for, or else Enter.
  package static func press(for event: String, in target: Locator?) -> VisitStep {
    guard let colon = event.firstIndex(of: ":") else { return .press(.enter, [], in: target) }
    var rest = event[colon...].dropFirst()
    var modifiers: EventModifiers = []
    for (key, _) in modifierNames where rest.hasPrefix(key.prefix) {
      modifiers.insert(key)
      rest = rest.dropFirst(key.prefix.count)
    }
    let escaped = rest.count == 3 && rest.hasPrefix("%") ? UInt8(rest.dropFirst(), radix: 16) : nil
    return .press(
      KeyboardKey(escaped.map { String(Unicode.Scalar($0)) } ?? String(rest)), modifiers, in: target
    )
  }

  private static let modifierNames: [(key: EventModifiers, name: String)] = [
    (.control, ".control"), (.option, ".option"), (.command, ".command"), (.shift, ".shift"),
  ]

  /// Returns the step as a line of Swift, for the `TestPage` in the variable `page`.
  package func code(on page: String) -> String {
    switch self {
    case .holdEvents: "\(page).link.hold(.events)"
    case .holdFrames: "\(page).link.hold(.frames)"
    default: "try await \(page).\(call)".printableLine
    }
  }

  private static func argument(for modifiers: EventModifiers) -> String {
    let names = modifierNames.filter { modifiers.contains($0.key) }.map(\.name)
    return names.isEmpty ? "" : ", modifiers: [\(names.joined(separator: ", "))]"
  }

  private var call: String {
    switch self {
    case .click(.role("button", let name)): return "click(button: \(name.literal))"
    case .click(let target): return "click(\(target.code))"
    case .clickHolding(let target, let modifiers):
      return "click(\(target.code)\(Self.argument(for: modifiers)))"
    case .rightClick(let target): return "rightClick(\(target.code))"
    case .doubleClick(let target): return "doubleClick(\(target.code))"
    case .type(let text, let field): return "type(\(text.literal), into: \(field.code))"
    case .select(let options, let list):
      return "select(\(options.map(\.literal).joined(separator: ", ")), in: \(list.code))"
    case .check(let box, let isOn): return "check(\(box.code)\(isOn ? "" : ", false"))"
    case .submit(let form): return "submit(\(form.code))"
    case .press(let key, let modifiers, let target):
      let held = Self.argument(for: modifiers)
      let name = [KeyboardKey.enter: ".enter", .escape: ".escape", .space: ".space"][key]
      return "press(\(name ?? key.name.literal)\(held)\(target.map { ", in: \($0.code)" } ?? ""))"
    case .point(let event, let target, let x, let y):
      return "send(.\(Self.pointerEvents[event] ?? event), to: \(target.code), x: \(x), y: \(y))"
    case .drag(let source, let destination): return "drag(\(source.code), to: \(destination.code))"
    case .upload(let name, let text, let target):
      return "upload(TestFile(name: \(name.literal), text: \(text.literal)), to: \(target.code))"
    case .visit(let url): return "visit(\(url.literal))"
    case .advanceClock(let milliseconds) where milliseconds.isMultiple(of: 1000):
      return "advanceClock(by: .seconds(\(milliseconds / 1000)))"
    case .advanceClock(let milliseconds): return "advanceClock(by: .milliseconds(\(milliseconds)))"
    default: return "\(self)()"
    }
  }
}

extension String {
  /// The text as an expression in Swift. What a terminal or an editor would not show is escaped.
  package var literal: String {
    if count > 40, let first, allSatisfy({ $0 == first }) {
      return "String(repeating: \(String(first).literal), count: \(count))"
    }
    let unseen: [Unicode.GeneralCategory] = [
      .control, .format, .lineSeparator, .paragraphSeparator,
    ]
    return debugDescription.unicodeScalars.map { scalar in
      unseen.contains(scalar.properties.generalCategory)
        ? "\\u{\(String(scalar.value, radix: 16, uppercase: true))}" : String(scalar)
    }.joined()
  }
}
