extension TestPage {
  /// Uses an app as restless visitors would, and fails at the first bug that they meet.
  ///
  /// ```swift
  /// try await TestPage.explore(Shop(), at: "/", seed: 7)
  /// ```
  ///
  /// The visitors click, type, pick, follow links, go Back, open a second tab, move the clock, hold
  /// and cut the link, and restart the server. An error, a trap, a diagnostic, a failed check or a
  /// broken invariant fails the test, with the fewest steps that lead there as Swift code.
  ///
  /// The app is made and started anew for each visit, and has to find the same data each time. The
  /// same `seed` then gives the same visits. `steps` counts the actions of all visits together, and
  /// they leave the `avoided` elements alone. After each step the `checks` are made, and the
  /// `invariant` has to be true of each tab. The other arguments are as for a page.
  ///
  /// - Returns: What the visitors reached, and what they did not.
  @discardableResult
  public static func explore(
    _ app: @autoclosure @escaping () throws -> some App, at url: String, seed: UInt64 = 1,
    steps: Int = 300,
    user: String? = nil, headers: HTTPHeaders = [:], startsUp: Bool = true,
    checks: Exploration.Checks = .all, avoiding avoided: [TestQuery] = [],
    environment: @escaping (inout AppEnvironment) throws -> Void = { _ in },
    invariant: @escaping (TestPage) throws -> Bool = { _ in true },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws -> Exploration {
    let caller = Caller(file: file, line: line)
    let appType = try Swift.type(of: app())
    let arguments =
      ["\(appType)()", "at: \(url.literal)"] + (user.map { ["user: \($0.literal)"] } ?? [])
    let explored = ExploredApp(
      opening: "TestPage(\(arguments.joined(separator: ", ")))", url: url, user: user,
      headers: headers,
      checks: checks, invariant: invariant, caller: caller
    ) { try await $0.start(app(), startsUp: startsUp, configure: environment) }
    var explorer = Explorer(explored, seed: seed, avoiding: avoided)
    do {
      let exploration = try await Caller.$isQuiet.withValue(true) {
        try await explorer.run(steps: steps)
      }
      if !exploration.unreachedHandlers.isEmpty { print(exploration) }
      return exploration
    } catch let problem as Problem {
      throw caller.failure(problem)
    }
  }
}

/// What the explorer has reached in an app.
public struct Exploration: Equatable, Sendable, CustomStringConvertible {
  /// What the explorer checks after each step.
  public struct Checks: OptionSet, Sendable {
    /// The checks as bits.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// The patched page equals a fresh render, as for ``TestPage/expectFreshRender(file:line:)``.
    public static let freshRender = Self(rawValue: 1)
    /// Each control has a name, as for ``TestPage/expectAccessibleNames(file:line:)``.
    public static let accessibleNames = Self(rawValue: 2)
    /// A restart keeps the page or says so, as for ``TestPage/expectSameAfterRestart(file:line:)``.
    public static let sameAfterRestart = Self(rawValue: 4)
    /// All of the checks.
    public static let all: Self = [.freshRender, .accessibleNames, .sameAfterRestart]
  }

  /// Each action that was taken, as a line of Swift.
  public let steps: [String]
  /// The paths of the pages that were seen, sorted.
  public let pages: [String]
  /// The stable paths of the handlers that got an event, sorted, with `*` for each row's key.
  public let reachedHandlers: [String]
  /// The same for the handlers that were on some page, and never got one.
  public let unreachedHandlers: [String]

  /// The numbers in one sentence, followed by the handlers that were not reached.
  public var description: String {
    let total = reachedHandlers.count + unreachedHandlers.count
    let summary =
      "The explorer took \(steps.count) steps on \(pages.count) pages, and reached "
      + "\(reachedHandlers.count) of the \(total) handlers that it saw."
    return ([summary] + unreachedHandlers.map { "  Not reached: \($0)" }).joined(separator: "\n")
  }
}
