/// Keeps the last good build running, and builds again whenever a source changes.
actor Supervisor {
  /// Restarts stop after this many crashes, since a page that crashes as it loads would cause them
  /// for ever.
  private static let mostCrashes = 3

  private let state: DevState
  private let appFlags: [String]
  private let url: String
  private let builder: Builder
  private let packages = LocalPackages()
  /// However many changes come during a build, one more build covers them.
  private let builds = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
  /// The tasks that watch sources, by the folders of their packages.
  private var watchers: [String: Task<Void, any Error>] = [:]
  private var app: AppProcess?
  /// How often the present build has crashed.
  private var crashes = 0

  init(state: DevState, builder: Builder, appFlags: [String], url: String) {
    self.state = state
    self.builder = builder
    self.appFlags = appFlags
    self.url = url
  }

  /// Runs until it is cancelled, and leaves no process behind.
  func run() async throws {
    // This comes first, so that no edit of the manifest is missed while it is being read.
    await watch([FileManager.default.currentDirectoryPath])
    defer { for watcher in watchers.values { watcher.cancel() } }
    builds.continuation.yield()
    do {
      for await _ in builds.stream { try await rebuild() }
    } catch {
      await app.take()?.stop()
      throw error
    }
    await app.take()?.stop()
  }

  /// Watches these packages for edits, and stops watching any others.
  private func watch(_ folders: Set<String>) async {
    for folder in watchers.keys where !folders.contains(folder) {
      watchers.removeValue(forKey: folder)?.cancel()
    }
    for folder in folders where watchers[folder] == nil {
      let sources = SourceFiles(in: folder)
      await state.noteStylesheets(at: sources.stylesheets, areEdited: false)
      watchers[folder] = Task { try await followChanges(to: sources) }
    }
  }

  private func followChanges(to sources: SourceFiles) async throws {
    var known = sources
    while true {
      let next = try await known.changed()
      let changes = next.changes(since: known)
      known = next
      await state.noteStylesheets(at: changes.stylesheets, areEdited: true)
      if changes.needsBuild { builds.continuation.yield() }
    }
  }

  private func rebuild() async throws {
    await state.beginBuild()
    await watch(packages.folders())
    do {
      let executable = try await builder.build()
      await state.set(.starting)
      // It saves its tabs as it stops, so the next one must not start before.
      await app.take()?.stop()
      try Task.checkCancellation()
      crashes = 0
      await state.report(nil)
      try start(executable)
    } catch let problem as Problem {
      Console.note("\(problem.title). Waiting for a change.")
      await state.report(problem)
    }
  }

  private func start(_ executable: String) throws {
    let started = try AppProcess(executable, flags: appFlags, shownAt: url) { [state] text in
      let folder = FileManager.default.currentDirectoryPath + "/"
      Task {
        await state.show(
          Problem("The app trapped", output: [text.replacing(folder, with: "")], isPast: true))
      }
    }
    app = started
    Task {
      let port = await started.port()
      if let port, app === started { await state.set(.up(port: port, run: UUID().uuidString)) }
      let ending = await started.ending()
      guard app === started else { return }
      crashes += 1
      await recover(started, from: ending, restarts: port != nil && crashes < Self.mostCrashes)
    }
  }

  private func recover(_ ended: AppProcess, from ending: Subprocess.Ending, restarts: Bool) async {
    let remedy = restarts ? "It starts again" : "It starts again when a source changes"
    let title = "The app \(ending). \(remedy)"
    Console.note("\(title).")
    await state.set(restarts ? .starting : .down)
    await state.report(Problem(title, output: ended.lastLines, isPast: restarts))
    // A build may have replaced it meanwhile.
    guard restarts, app === ended else { return }
    do {
      try start(ended.executable)
    } catch {
      Console.note("\(error)")
      await state.set(.down)
    }
  }
}
