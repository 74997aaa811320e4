/// A trap in the app's code, such as an index out of range. It has ended one tab or one request.
public struct Trap: Error, CustomStringConvertible {
  /// What went wrong, such as `Index out of range`.
  public let reason: String
  /// The source file and line in the app's code. They are nil if the binary has been stripped.
  public let file: String?
  /// See ``file``.
  public let line: Int?
  /// The view whose body, handler or task was running.
  public let view: String?
  /// The event that was being handled, such as `click`.
  public let event: String?
  private let activity: String?

  /// All of the above in one line.
  public var description: String {
    let place = file.map { " at \($0):\(line ?? 0)" } ?? ""
    let cause =
      activity?.contains(" handler of ") == true ? nil : event.map { ", after a \($0) event" }
    return "\(reason)\(place)" + (activity.map { " (\($0)\(cause ?? ""))" } ?? "")
  }

  /// Reads the program's symbols, which blocks for a moment the first time that a place traps.
  init(_ caught: CaughtTrap, activity: Activity?, event: String?) {
    let symbols = Symbols.of(caught.frames)
    // The runtime's message is like `Shop/Cart.swift:12: Fatal error: Index out of range`.
    let said = caught.message?.firstMatch(of: /^(?:(.+?):(\d+): )?([\s\S]*?)\s*$/)
    let text = said.map { String($0.3.trimmingPrefix("Fatal error: ")) }
    let overflow = caught.isStackOverflow ? "Stack overflow" : nil
    reason = overflow ?? text ?? symbols.reason ?? "A run-time check failed"
    let isAppsOwn = said?.1?.hasPrefix("Swift/") == false
    file = symbols.place?.file ?? (isAppsOwn ? said?.1.map(String.init) : nil)
    line = symbols.place?.line ?? (isAppsOwn ? said?.2.flatMap { Int($0) } : nil)
    view = activity?.view
    self.event = event
    self.activity = activity?.description
  }
}
