/// A browser event, and the type of what it tells its handler.
///
/// ```swift
/// a(.href("#")) { "Undo" }.on(.click.preventingDefault()) { undo() }
/// ```
public struct HTMLEvent<Payload> {
  @usableFromInline package private(set) var trigger: Trigger
  let decode: ([String]) throws -> Payload
  /// Whether the first value is JSON from a page's script.
  private(set) var carriesJSON = false

  init(_ type: String, filter: String? = nil, decode: @escaping ([String]) throws -> Payload) {
    let name = Trigger.escape(type)
    self.init(Trigger(name: filter.map { "\(name):\($0)" } ?? name), decode: decode)
  }

  private init(_ trigger: Trigger, decode: @escaping ([String]) throws -> Payload) {
    self.trigger = trigger
    self.decode = decode
  }

  /// Cancels what the browser would do by itself, such as following a link.
  public func preventingDefault() -> Self {
    var event = self
    event.trigger.preventsDefault = true
    return event
  }

  /// Sends fewer events of a quick run: `.input.paced(.debounce(.milliseconds(300)))`.
  ///
  /// An event that is held back goes out before any other event of the page.
  public func paced(_ pace: Pace?) -> Self {
    var event = self
    event.trigger.pace = pace
    return event
  }

  /// Runs the handler even while a field shows text that is no value.
  package func ignoringFields(_ ignores: Bool = true) -> Self {
    var event = self
    event.trigger.ignoresFields = ignores
    return event
  }

  /// The event in the form that also reaches an element around its target.
  var bubbling: Self {
    var event = self
    event.trigger.name = ["focus": "focusin", "blur": "focusout"][trigger.name] ?? trigger.name
    return event
  }

  /// Keeps the event from the handlers of the element's ancestors.
  public func stoppingPropagation() -> Self {
    var event = self
    event.trigger.stopsPropagation = true
    return event
  }
}

/// The payload of an event that tells nothing but that it happened.
public struct NoPayload: Sendable {}

extension HTMLEvent<NoPayload> {
  /// A click, a tap, or a key that activates the element.
  public static var click: Self { Self(Trigger(name: "click")) { _ in NoPayload() } }
  /// A double click.
  public static var doubleClick: Self { custom("dblclick") }
  /// The element gains focus.
  public static var focus: Self { custom("focus") }
  /// The element loses focus.
  public static var blur: Self { custom("blur") }

  /// Any event, by its name in the DOM.
  public static func custom(_ name: String) -> Self {
    Self(name) { _ in NoPayload() }
  }
}

extension HTMLEvent where Payload: Decodable {
  /// A `CustomEvent`, whose `detail` is decoded from JSON. A mismatch is thrown like any error.
  public static func custom(_ name: String, detail: Payload.Type) -> Self {
    var event = Self(name) { try ScriptJSON.decode(detail, from: $0.first ?? "null") }
    event.carriesJSON = true
    return event
  }
}

extension HTMLEvent<KeyEvent> {
  /// Hears the key wherever the focus is, for as long as the element is on the page.
  ///
  /// A character that is typed into a field does not count, unless Control, Option or Command is
  /// down.
  public func onWindow() -> Self {
    var event = self
    event.trigger.isOnWindow = true
    return event
  }
}

extension HTMLEvent<FormEvent> {
  /// Resets the form at once, so the next entry can be typed while this one is on its way.
  public func resettingForm() -> Self {
    var event = self
    event.trigger.resetsForm = true
    return event
  }
}
