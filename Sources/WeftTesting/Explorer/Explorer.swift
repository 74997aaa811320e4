import Foundation

/// Makes visits until its steps are used up, and reports the first bug by the shortest way to it.
struct Explorer {
  /// Each visit starts afresh after this many steps, which keeps the way to a bug short.
  private static let visitLength = 50
  /// The most visits that are made to shorten the way to one bug.
  private static let mostAttempts = 200

  private let app: ExploredApp
  private let seed: UInt64
  private var chooser: MoveChooser
  private var steps: [String] = []
  private var pages: Set<String> = []
  private var seenHandlers: Set<String> = []
  private var reachedHandlers: Set<String> = []

  init(_ app: ExploredApp, seed: UInt64, avoiding avoided: [TestQuery]) {
    self.app = app
    self.seed = seed
    chooser = MoveChooser(seed: seed, avoiding: avoided)
  }

  /// Throws a ``Problem`` with the report of a bug.
  mutating func run(steps budget: Int) async throws -> Exploration {
    var remaining = budget
    repeat {
      let visit = ExploredVisit(to: app)
      do {
        try await visit.begin()
        survey(visit)
        let end = max(remaining - Self.visitLength, 0)
        while remaining > end, !visit.isStuck {
          remaining -= 1
          try await visit.make(chooser.next(in: visit))
          survey(visit)
        }
      } catch let finding as Finding {
        await visit.end()
        throw Problem(try await report(finding, in: visit))
      }
      await visit.end()
      steps += visit.code
      reachedHandlers.formUnion(visit.pages.flatMap(\.recording.handlerPaths).map(\.withoutRowKeys))
    } while remaining > 0
    return Exploration(
      steps: steps, pages: pages.sorted(),
      reachedHandlers: reachedHandlers.intersection(seenHandlers).sorted(),
      unreachedHandlers: seenHandlers.subtracting(reachedHandlers).sorted())
  }

  private mutating func survey(_ visit: ExploredVisit) {
    for page in visit.pages {
      pages.insert(page.tab.location.path.withoutGeneratedIDs)
      seenHandlers.formUnion(page.handlerPaths)
    }
  }

  // MARK: Shrinking

  private typealias Reproduction = (finding: Finding, visit: ExploredVisit)

  /// Makes the moves in a fresh app. Returns nil unless they meet the same bug.
  private func reproduce(_ bug: Finding, by moves: [Move]) async throws -> Reproduction? {
    let visit = ExploredVisit(to: app)
    var found: Finding?
    do {
      try await visit.begin()
      for move in moves { try await visit.make(move) }
    } catch let finding as Finding {
      found = finding
    }
    await visit.end()
    return found.flatMap { $0.identity == bug.identity ? ($0, visit) : nil }
  }

  /// Leaves out ever smaller runs of moves, until no single move and no pair of them can go.
  private func shrink(_ start: Reproduction) async throws -> Reproduction {
    var best = start
    var attempts = 0
    func adopts(_ moves: [Move]) async throws -> Bool {
      attempts += 1
      guard attempts <= Self.mostAttempts,
        let shorter = try await reproduce(start.finding, by: moves)
      else { return false }
      best = shorter
      return true
    }
    var length = max(best.visit.moves.count / 2, 1)
    while attempts < Self.mostAttempts {
      let before = best.visit.moves
      var index = 0
      while index < best.visit.moves.count {
        let moves = best.visit.moves
        if try await !adopts(Array(moves[..<index] + moves.dropFirst(index + length))) {
          index += length
        }
      }
      if length > 1 {
        length /= 2
        continue
      }
      guard best.visit.moves == before else { continue }
      for moves in Self.alternatives(to: before) where try await adopts(moves) { break }
      if best.visit.moves == before { break }
    }
    return best
  }

  /// Two moves may undo each other, a second tab may have been used where one would do, and a tab
  /// that opens later may be spared the way to its page.
  private static func alternatives(to moves: [Move]) -> [[Move]] {
    let inOneTab = moves.compactMap { move -> Move? in
      if case .step(let step, _) = move { .step(step, tab: 0) } else { nil }
    }
    var others = inOneTab == moves ? [] : [inOneTab]
    // Events that pile up need a release to run, while frames that do so need none.
    if let hold = moves.firstIndex(of: .step(.holdEvents, tab: 0)) {
      var held = moves
      held[hold] = .step(.holdFrames, tab: 0)
      others.append(held)
    }
    if let opening = moves.firstIndex(of: .openTab) {
      let later = moves.indices.dropFirst(opening + 1)
      for index in later {
        guard case .step(let step, _) = moves[index] else { continue }
        // Both tabs take this step, so the first takes it before the second opens.
        let rest = later.map { moves[$0] }.filter {
          $0 != .step(step, tab: 0) && $0 != .step(step, tab: 1)
        }
        if rest.count < later.count - 1 {
          others.append(Array(moves[..<opening]) + [.step(step, tab: 0), .openTab] + rest)
        }
      }
    }
    let withoutPairs = moves.indices.flatMap { first in
      moves.indices.dropFirst(first + 1).map { second in
        moves.indices.filter { $0 != first && $0 != second }.map { moves[$0] }
      }
    }
    return others + withoutPairs
  }

  // MARK: Reporting

  private func report(_ bug: Finding, in first: ExploredVisit) async throws -> String {
    let again = try await reproduce(bug, by: first.moves)
    var (finding, visit) = (bug, first)
    if let again { (finding, visit) = try await shrink(again) }
    var code =
      ["let page = try await \(app.opening)"] + visit.code
    if let check = finding.check { code.append(check) }
    let count = visit.moves.count
    let doubt =
      "\nThe same steps did not meet it again. Have the app start with the same data each time, and "
      + "take the time from the environment's clock, not from `Date()`."
    return """
      \(finding.message)

      The explorer met this with seed \(seed), in \(count) step\(count == 1 ? "" : "s"):

      \(code.map { "  \($0)" }.joined(separator: "\n"))

      \(finding.check == nil ? "" : "Only this code makes the check; a replay shows the visit.\n")\(save(try visit.log(of: finding)))\(again == nil ? doubt : "")
      """
  }

  /// Writes the log to a folder for temporary files, and returns a sentence that says where.
  private func save(_ log: PatchLog) -> String {
    let test = URL(filePath: "\(app.caller.file)").deletingPathExtension().lastPathComponent
    let folder = URL.temporaryDirectory.appending(path: "weft-explorer-\(UUID())")
    let file = folder.appending(path: "\(test)-\(app.caller.line).jsonl")
    do {
      try FileManager.default.createDirectory(
        at: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
      try Data(log.bytes).write(to: file)
      return "Its patch log is \(file.path(percentEncoded: false))"
    } catch {
      return "Its patch log could not be saved: \(error)"
    }
  }
}
