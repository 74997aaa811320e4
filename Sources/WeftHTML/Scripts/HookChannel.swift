/// Sends messages to a JavaScript hook, for things that happen once and so are no props.
///
/// ```swift
/// @HookChannel<Cue> var player
///
/// var body: some View {
///   video().hook("/player.js", channel: player)
///   button { "Replay" }.on(.click) { try player.send(Cue(seconds: 0)) }
/// }
/// ```
@propertyWrapper
public struct HookChannel<Message: Encodable>: DynamicProperty, Equatable {
  // No body reads these, so setting them renders nothing.
  @State(saved: false) private var element: ElementHandle?
  @State(saved: false) private var backlog = 0
  @Environment(\.bridge) private var bridge

  /// Creates a channel, to pass to ``HTMLElement/hook(_:props:channel:)``.
  public init() {}

  /// The sending end.
  public var wrappedValue: HookSender<Message> {
    HookSender(element: $element, backlog: $backlog, bridge: bridge)
  }

  /// Always true: like state, a channel has no say in whether its view is skipped.
  public static func == (lhs: Self, rhs: Self) -> Bool { true }
}

/// The sending end of a ``HookChannel``, which can be handed to a child view.
public struct HookSender<Message: Encodable>: Equatable {
  private static var largestBacklog: Int { 4 << 20 }
  /// Roughly what a waiting message holds beside its text.
  private static var overhead: Int { 256 }

  @Binding var element: ElementHandle?
  /// The bytes that wait for a frame, which a client that stops acknowledging never gets.
  @Binding var backlog: Int
  let bridge: BrowserBridge?

  /// Has the hook's `receive` called with `message`, after the patches of the same change.
  ///
  /// Messages arrive in order, and wait for a hook that is still loading. One whose element is not
  /// on the page after that change is dropped.
  ///
  /// - Throws: If `message` has no JSON form, or over 4 MiB would wait for a slow browser.
  public func send(_ message: Message) throws {
    guard let bridge, bridge.tree != nil else { return }
    let json = try ScriptJSON.encode(message)
    let cost = json.utf8.count + Self.overhead
    guard backlog + cost <= Self.largestBacklog else {
      throw ScriptError(
        "A \(Message.self) was not sent to its hook, as more than 4 MiB would wait for the "
          + "browser. Send less, or pass what changes often as props, which coalesce.")
    }
    backlog += cost
    bridge.send("message", [json], in: "hook") {
      backlog -= cost
      return element?.id
    }
  }

  /// Whether both belong to the same channel.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.$element == rhs.$element }
}
