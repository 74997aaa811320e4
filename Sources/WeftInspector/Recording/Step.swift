import WeftApp
import WeftCore
import WeftLog

/// One frame and what led to it, in words of bounded length.
struct Step: Equatable {
  struct Cause: Equatable {
    let text: String
    /// The stable path of the handler that ran.
    var handler: String?
  }

  /// Renders of one type of view for one reason.
  struct Render: Equatable {
    let view: String
    let reason: String
    var count = 1
  }

  let number: Int
  let milliseconds: Int
  /// At least one. There are several when a slow client's events were answered together.
  let causes: [Cause]
  let renders: [Render]
  let patches: [String]
  let omittedPatchCount: Int
  let bytesUp: Int
  let bytesDown: Int
  let latency: Duration?
}

extension Step {
  /// What one entry took.
  struct Cost {
    var byteCount = 0
    var renders: [RenderRecord] = []
    var latency: Duration?

    init(_ activity: TabActivity) {
      (byteCount, renders, latency) = (activity.byteCount, activity.renders, activity.latency)
    }

    /// A file tells only the size, and that with the few bytes that its line adds.
    init(_ entry: PatchLog.Entry) {
      byteCount = entry.bytes.count
    }
  }
}
