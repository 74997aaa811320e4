/// What a mouse, pen or finger did. Lengths are CSS pixels, within a million of zero.
public struct PointerEvent: Equatable, Codable, Sendable {
  /// The distance from the left edge of the element that listens.
  public let x: Double
  /// The distance from the top edge of the element that listens.
  public let y: Double
  /// The buttons that are down, as the DOM's bits: 1 is the primary button, 2 the secondary.
  public let buttons: Int
  /// The modifier keys that were down.
  public let modifiers: EventModifiers

  init(values: [String]) throws {
    guard values.count == 4, let x = Double(values[0]), let y = Double(values[1]),
      !x.isNaN, !y.isNaN, let buttons = UInt16(values[2])
    else { throw MalformedEvent() }
    // Bounded, so that no value from a client can trap an author's `Int(event.x)`.
    self.x = min(max(x, -1e6), 1e6)
    self.y = min(max(y, -1e6), 1e6)
    self.buttons = Int(buttons)
    modifiers = EventModifiers(prefix: values[3])
  }
}

extension HTMLEvent<PointerEvent> {
  /// A pointer is pressed.
  public static var pointerDown: Self { Self("pointerdown", decode: PointerEvent.init) }
  /// A pointer is released.
  public static var pointerUp: Self { Self("pointerup", decode: PointerEvent.init) }
  /// A pointer moves. Every move is sent.
  public static var pointerMove: Self { Self("pointermove", decode: PointerEvent.init) }
  /// A pointer enters the element.
  public static var pointerEnter: Self { Self("pointerenter", decode: PointerEvent.init) }
  /// A pointer leaves the element.
  public static var pointerLeave: Self { Self("pointerleave", decode: PointerEvent.init) }
}
