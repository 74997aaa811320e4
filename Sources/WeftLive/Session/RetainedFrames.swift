/// The frames that the client has not acknowledged, to send again if its socket drops.
struct RetainedFrames {
  private static let countLimit = 256
  private static let byteLimit = 1 << 20

  private(set) var byteCount = 0
  private var frames: [[UInt8]] = []
  /// The number of the frame before the oldest one here.
  private var base = 0

  /// Keeps the next frame. Past the limits, the oldest go.
  mutating func append(_ frame: [UInt8]) {
    frames.append(frame)
    byteCount += frame.count
    while frames.count > Self.countLimit || byteCount > Self.byteLimit { forget(through: base + 1) }
  }

  mutating func forget(through number: Int) {
    let count = min(number - base, frames.count)
    guard count > 0 else { return }
    base += count
    for frame in frames.prefix(count) { byteCount -= frame.count }
    // The room that a burst took is given back.
    if frames.capacity > 4 { frames = Array(frames[count...]) } else { frames.removeFirst(count) }
  }

  /// The frames after `number`, unless some of them are gone.
  func frames(after number: Int) -> ArraySlice<[UInt8]>? {
    number < base ? nil : frames.dropFirst(number - base)
  }
}
