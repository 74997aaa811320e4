/// The connection between a ``TestPage`` and its session. Hold it to stage a race.
///
/// ```swift
/// page.link.hold(.frames)
/// try await page.click("#remove")   // The server has removed the row; the page still shows it.
/// try await page.click("#edit")
/// try await page.releaseLink()
/// ```
public final class TestLink {
  /// A direction on the link.
  public enum Direction: CaseIterable, Sendable {
    /// From the page to the server.
    case events
    /// From the server to the page.
    case frames
  }

  private var held: Set<Direction> = []
  private(set) var inFlight: [Direction: [[UInt8]]] = [:]

  /// The frames that are waiting to be delivered.
  public var heldFrameCount: Int { inFlight[.frames]?.count ?? 0 }

  /// Delays what travels in `direction` until ``TestPage/releaseLink(_:file:line:)``.
  public func hold(_ direction: Direction) {
    held.insert(direction)
  }

  /// Loses the frames that are being held. When a later one arrives, the page notices the gap and
  /// asks for a rebuild.
  public func dropHeldFrames() {
    inFlight[.frames] = nil
  }

  var isHolding: Bool { !held.isEmpty }

  func release(_ direction: Direction) {
    held.remove(direction)
  }

  /// Loses what is on its way, and stops holding.
  func clear() {
    held = []
    inFlight = [:]
  }

  func put(_ message: [UInt8], _ direction: Direction) {
    inFlight[direction, default: []].append(message)
  }

  func take(_ direction: Direction) -> [[UInt8]] {
    held.contains(direction) ? [] : inFlight.removeValue(forKey: direction) ?? []
  }
}
