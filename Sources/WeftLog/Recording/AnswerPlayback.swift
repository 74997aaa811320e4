/// Gives a replay the answers of recorded services, each at its place in the log.
///
/// Only the replay and its page use it, and they take turns.
package final class AnswerPlayback: @unchecked Sendable {
  private typealias Placed = (index: Int, answer: PatchLog.Answer)

  /// Whether a call that the log has no answer for goes to the service. Otherwise it waits, as it
  /// did if the log ended before its answer.
  package var asksServices = false
  /// The methods whose calls wait for an answer that the log does not have.
  package private(set) var unanswered: Set<String> = []

  /// Learns from the ids that calls are about, and from the replay's pages.
  package var renaming = IDRenaming()

  private var answers: [String: [Placed]] = [:]
  private let firstFrame: Int
  private let isFromCheckpoint: Bool
  /// The index of the entry that the replay has come to.
  private var position = 0
  private var waiting: [(index: Int, continuation: CheckedContinuation<Void, Never>)] = []

  init(of log: PatchLog) {
    firstFrame = log.entries.firstIndex { $0.frame != nil } ?? log.entries.count
    isFromCheckpoint = log.setting.origin == .checkpoint
    for (index, entry) in log.entries.enumerated() {
      guard case .answer(let answer) = entry.kind else { continue }
      answers[answer.source, default: []].append((index, answer))
    }
  }

  /// Whether the page is loading what the recorded tab had loaded before its log begins.
  package var isCatchingUp: Bool { isFromCheckpoint && position == 0 }

  /// Returns the answer to a call once it is due, or nil if the service has to give one.
  package func answer(from source: String, call: Int?, about ids: [String], isLive: Bool) async
    -> PatchLog.Answer?
  {
    guard let all = answers[source] else { return nil }
    guard let call else {
      let standing = all.filter { $0.answer.call == nil }
      let latest = standing.last { $0.index < max(position, firstFrame) }
      return (latest ?? standing.first ?? all.first).map(renamed)
    }
    guard let found = all.first(where: { $0.answer.call == call }) else {
      guard isLive, !asksServices else { return nil }
      unanswered.insert(source)
      await withCheckedContinuation { waiting.append((.max, $0)) }
      return nil
    }
    for (old, new) in zip(found.answer.ids, ids) { _ = renaming.match(old, with: new) }
    if isLive, found.index > max(position, firstFrame) {
      await withCheckedContinuation { waiting.append((found.index, $0)) }
    }
    return renamed(found)
  }

  private func renamed(_ placed: Placed) -> PatchLog.Answer {
    var answer = placed.answer
    answer.json = renaming.translate(answer.json)
    return answer
  }

  func advance(to index: Int) {
    position = index
    let due = waiting.filter { $0.index <= index }
    waiting.removeAll { $0.index <= index }
    for waiter in due { waiter.continuation.resume() }
  }

  func finish() {
    answers = [:]
    advance(to: .max)
  }
}
