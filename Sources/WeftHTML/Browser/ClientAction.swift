/// A change that the browser makes by itself, at once and even while disconnected.
///
/// ```swift
/// button { "Menu" }
///   .on(.click, .toggle("#menu"), .toggleAttribute("aria-expanded", between: "true", and: "false"))
/// ```
///
/// An action applies to every element that its CSS selector matches, or without one to the element
/// that listens. The server does not learn of it, and its patches do not undo it.
public struct ClientAction: Equatable, Sendable {
  private let verb: String
  private let selector: String?
  private let arguments: [String]
  fileprivate var refusedName: String?

  private init(_ verb: String, _ selector: String?, _ arguments: [String]) {
    self.verb = verb
    self.selector = selector
    self.arguments = arguments
  }

  /// Names and values pass the same checks as those that a view writes.
  private init(_ verb: String, _ selector: String?, attribute name: String, values: [String]) {
    self.init(
      verb, selector, [name] + values.compactMap { HTMLAttribute.attribute(name, $0).safeValue })
    if HTMLAttribute.attribute(name).treatment == .refuse { refusedName = name }
  }

  /// Removes the attribute `hidden`.
  public static func show(_ selector: String? = nil) -> Self {
    removeAttribute("hidden", on: selector)
  }

  /// Sets the attribute `hidden`.
  public static func hide(_ selector: String? = nil) -> Self {
    setAttribute("hidden", to: "", on: selector)
  }

  /// Shows what is hidden, and hides what is shown.
  public static func toggle(_ selector: String? = nil) -> Self {
    toggleAttribute("hidden", on: selector)
  }

  /// Adds classes, separated by spaces.
  public static func addClass(_ names: String, on selector: String? = nil) -> Self {
    Self("addClass", selector, classes(in: names))
  }

  /// Removes classes, separated by spaces.
  public static func removeClass(_ names: String, on selector: String? = nil) -> Self {
    Self("removeClass", selector, classes(in: names))
  }

  /// Adds each class that is absent, and removes each that is present.
  public static func toggleClass(_ names: String, on selector: String? = nil) -> Self {
    Self("toggleClass", selector, classes(in: names))
  }

  /// Sets an attribute. What ``HTMLAttribute/attribute(_:_:)`` refuses is refused here too.
  public static func setAttribute(_ name: String, to value: String, on selector: String? = nil)
    -> Self
  {
    Self("set", selector, attribute: name, values: [value])
  }

  /// Removes an attribute.
  public static func removeAttribute(_ name: String, on selector: String? = nil) -> Self {
    Self("set", selector, attribute: name, values: [])
  }

  /// Adds an attribute that is absent, and removes one that is present.
  public static func toggleAttribute(_ name: String, on selector: String? = nil) -> Self {
    Self("toggle", selector, attribute: name, values: [])
  }

  /// Sets an attribute to `first`, or to `second` if it is `first` already.
  public static func toggleAttribute(
    _ name: String, between first: String, and second: String, on selector: String? = nil
  ) -> Self {
    Self("toggle", selector, attribute: name, values: [first, second])
  }

  /// Copies text to the clipboard. If the browser refuses, the visitor is told.
  public static func copy(_ text: String) -> Self {
    Self("copy", nil, [text])
  }

  /// Copies a field's value or an element's text to the clipboard.
  public static func copy(from selector: String) -> Self {
    Self("copy", selector, [])
  }

  private static func classes(in names: String) -> [String] {
    names.split(whereSeparator: \.isWhitespace).map(String.init)
  }

  /// `event!flag!verb!selector!argument…`, with the parts written as in `data-weft-on`.
  fileprivate func token(for trigger: Trigger) -> String {
    ([trigger.name, trigger.isOnWindow ? "w" : "", verb]
      + ([selector ?? ""] + arguments).map(Trigger.escape))
      .joined(separator: "!")
  }
}

extension HTMLElement {
  /// Has the browser run `actions` when the event happens. A handler for it can be added as well.
  public func on(_ event: HTMLEvent<some Any>, _ action: ClientAction, _ others: ClientAction...)
    -> Self
  {
    let trigger = event.trigger
    let actions = [action] + others
    let name = HTMLAttribute.behavior("actions").name
    let earlier = start.attributes.last { $0.name == name }?.value.map { [$0] } ?? []
    let tokens = earlier + actions.filter { $0.refusedName == nil }.map { $0.token(for: trigger) }
    let element = attributes(
      [.behavior("actions", tokens.joined(separator: " "))]
        + actions.compactMap(\.refusedName).map(HTMLAttribute.refused))
    // Flags bear on the server's listeners too, so they go where the client looks for those.
    let hasFlags = trigger.preventsDefault || trigger.stopsPropagation || trigger.resetsForm
    return hasFlags ? element.listening(for: trigger) { _ in nil } : element
  }
}
