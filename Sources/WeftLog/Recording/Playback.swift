/// What a replay gives a tab in place of the values that others share with it.
///
/// Only the replay and its page use it, and they take turns.
package final class Playback: @unchecked Sendable {
  package private(set) var isPlaying = true
  package let answers: AnswerPlayback
  private let version: Int
  private var firstValues: ArraySlice<(index: Int, receipt: PatchLog.Receipt)> = []

  package init(of log: PatchLog) {
    version = log.version
    answers = AnswerPlayback(of: log)
    for (index, entry) in log.entries.enumerated() {
      if case .firstValue(let receipt) = entry.kind { firstValues.append((index, receipt)) }
    }
  }

  /// Passes over the first values before the log's entry `index` that no view has asked for.
  package func skip(to index: Int) {
    firstValues = firstValues.drop { $0.index < index }
    answers.advance(to: index)
  }

  /// Leaves the tab to its live sources and services from here on.
  package func finish() {
    isPlaying = false
    answers.finish()
  }

  /// Returns the node whose handler for `event` has a path from the log.
  package func node(withHandler path: String, for event: String, in tree: Tree) -> Int? {
    tree.listeningIDs.first { id in
      if version > 1 { return tree.handlerPath(for: event, on: id) == path }
      return Version1Paths([path]).name(ofHandlerFor: event, on: id, in: tree) != nil
    }
  }

  /// Gives a value to the view at `path`. That view may be gone, since a replay renders after each
  /// value where the visit rendered after several.
  ///
  /// - Throws: If the value does not decode as what the view takes.
  package func play(_ receipt: PatchLog.Receipt, at path: String, in session: Session) throws {
    let receivers = session.tree.outerEnvironment?.tap?.receivers
    try receivers?.receiver(from: receipt.source, at: path, version: version)?.play(receipt.json)
  }

  func takeFirstValue(from source: String) -> String? {
    firstValues.firstIndex { $0.receipt.source == source }
      .map { firstValues.remove(at: $0).receipt.json }
  }
}

extension EnvironmentValues {
  package var playback: Playback? {
    get { self[ofType: Playback.self] }
    set { self[ofType: Playback.self] = newValue }
  }
}
