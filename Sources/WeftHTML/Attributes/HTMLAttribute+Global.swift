extension HTMLAttribute {
  /// The element's `id`.
  @inlinable
  public static func id(_ id: String) -> Self { Self("id", id) }

  /// One or more classes, present while `condition` holds.
  @inlinable
  public static func `class`(_ names: String, if condition: Bool = true) -> Self {
    Self("class", condition ? names : nil, .addClass)
  }

  /// One inline style, such as `.style("width", "40%")`. The value cannot start another, or swallow
  /// the next. A name that is not valid is reported and left out.
  public static func style(_ property: String, _ value: String?) -> Self {
    guard property.isCSSName else { return .refused(property) }
    return Self(
      "style", value.map { String(joining: property, ": ", $0.confinedCSSValue) }, .addStyle)
  }

  /// The tooltip.
  public static func title(_ text: String) -> Self { Self("title", text) }

  /// Hides the element.
  public static func hidden(_ isHidden: Bool = true) -> Self { Self("hidden", isSet: isHidden) }

  /// Keeps the visitor from acting on the element and all in it. The server enforces it too.
  public static func inert(_ isOn: Bool = true) -> Self { Self("inert", isOn ? "" : nil, .disable) }

  /// The language of the content, such as `de`.
  public static func lang(_ language: String) -> Self { Self("lang", language) }

  /// The element's place in the tab order.
  public static func tabindex(_ index: Int) -> Self { Self("tabindex", String(index)) }

  /// Focuses the element when it appears, on first paint or later.
  public static func autofocus(_ isOn: Bool = true) -> Self { Self("autofocus", isSet: isOn) }

  /// The ARIA role.
  public static func role(_ role: String) -> Self { Self("role", role) }

  /// An ARIA attribute, such as `.aria("label", "Close")`.
  @inlinable
  public static func aria(_ name: String, _ value: String?) -> Self {
    // The prefix rules out every name that has a meaning to Weft.
    Self("aria-" + name, value, .checkName)
  }

  /// An ARIA state, such as `.aria("expanded", isOpen)`.
  public static func aria(_ name: String, _ isOn: Bool) -> Self { aria(name, String(isOn)) }

  /// A data attribute, such as `.data("id", "7")`.
  public static func data(_ name: String, _ value: String?) -> Self {
    // The prefix rules out every name that has a meaning to Weft, but for its own.
    name.utf8.first.map { $0 | 0x20 } == UInt8(ascii: "w")
      ? attribute("data-" + name, value) : Self("data-" + name, value, .checkName)
  }

  /// Opens a `details` or `dialog` element.
  public static func open(_ isOpen: Bool = true) -> Self { Self("open", isSet: isOpen) }

  /// The columns that a cell spans.
  public static func colspan(_ count: Int) -> Self { Self("colspan", String(count)) }

  /// The rows that a cell spans.
  public static func rowspan(_ count: Int) -> Self { Self("rowspan", String(count)) }
}
