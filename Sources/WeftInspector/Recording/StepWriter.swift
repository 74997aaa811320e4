/// Gathers one tab's entries into steps.
struct StepWriter {
  private static let mostItems = 20
  private static let mostLines = 12
  private static let longestLine = 200

  private var describer = LogDescriber()
  /// What has happened since the last frame.
  private var events: [Step.Cause] = []
  private var hasTimerFired = false
  private var bytesUp = 0

  /// The last event, if no frame has followed it.
  var unansweredCause: String? { events.last?.text }

  /// The step that `entry` completes, if it is a frame.
  mutating func step(after entry: PatchLog.Entry, cost: Step.Cost) -> Step? {
    switch (describer.describe(entry), entry.kind) {
    case (.cause(let cause), .event), (.cause(let cause), .received), (.cause(let cause), .answer):
      bytesUp += cost.byteCount
      if events.count < Self.mostItems {
        events.append(
          Step.Cause(text: Self.clip(cause.action), handler: cause.handler.map(Self.clip)))
      }
    case (.cause, _):
      hasTimerFired = true
    case (.step(let number, let patches), _):
      defer {
        events = []
        hasTimerFired = false
        bytesUp = 0
      }
      let other =
        number == 0
        ? "first paint" : hasTimerFired ? "a timer fires" : "a task or an async handler goes on"
      return Step(
        number: number, milliseconds: entry.milliseconds,
        causes: events.isEmpty ? [Step.Cause(text: other)] : events,
        renders: Self.group(cost.renders), patches: patches.prefix(Self.mostItems).map(Self.words),
        omittedPatchCount: max(patches.count - Self.mostItems, 0), bytesUp: bytesUp,
        bytesDown: cost.byteCount, latency: cost.latency)
    case (nil, _):
      break
    }
    return nil
  }

  private static func group(_ records: [RenderRecord]) -> [Step.Render] {
    var renders: [Step.Render] = []
    for record in records {
      let reason = record.cause.description
      if let index = renders.firstIndex(where: { $0.view == record.view && $0.reason == reason }) {
        renders[index].count += 1
      } else {
        renders.append(Step.Render(view: record.view, reason: reason))
      }
    }
    return renders
  }

  private static func words(for patch: Patch) -> String {
    guard case .insert(let markup, let parent) = patch else { return clip(patch.description) }
    let lines = markup.utf8.split(separator: UInt8(ascii: "\n"))
    var shown = lines.prefix(mostLines).map { clip(String(Substring($0))) }
    if lines.count > mostLines {
      shown.append("… \(Format.count(lines.count - mostLines, "more line"))")
    }
    return Patch.insert(shown.joined(separator: "\n"), in: clip(parent)).description
  }

  private static func clip(_ text: String) -> String {
    text.dropFirst(longestLine).isEmpty ? text : text.prefix(longestLine) + "…"
  }
}
