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
  /// A step has at least one cause. It has several when a slow client's events were answered
  /// together.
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
      byteCount = activity.byteCount
      renders = activity.renders
      latency = activity.latency
    }

    /// Creates the cost of an entry from a file. Only its size is known, which includes its line's
    /// few extra bytes.
    init(_ entry: PatchLog.Entry) {
      byteCount = entry.bytes.count
    }
  }
}
