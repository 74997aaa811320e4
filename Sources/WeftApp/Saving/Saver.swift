/// Gathers the changes of one event loop's tabs, and has them saved a little later.
final class Saver {
  /// How long changes gather. The rest of the 250 ms that a crash may lose is for the store.
  private static let interval = Duration.milliseconds(100)
  /// After this much encoding, the loop gets a turn for its sockets.
  private static let turnLength = Duration.milliseconds(2)

  let archive: Archive
  let scheduler: any Scheduler
  private var due: [TabRecord] = []
  private var task: Task<Void, Never>?

  init(archive: Archive, scheduler: any Scheduler) {
    self.archive = archive
    self.scheduler = scheduler
  }

  func saveSoon(_ record: TabRecord) {
    due.append(record)
    task = task ?? SchedulerExecutor(scheduler).start(save)
  }

  func stop() {
    task?.cancel()
    due = []
  }

  private func save() async {
    while !due.isEmpty, (try? await archive.store.clock.sleep(for: Self.interval)) != nil {
      var turnEnd = ContinuousClock.now + Self.turnLength
      for record in exchange(&due, with: []) {
        if ContinuousClock.now >= turnEnd {
          await Task.yield()
          turnEnd = .now + Self.turnLength
        }
        record.saveIfChanged()
      }
    }
    task = nil
  }
}
