/// Gathers the changes of one event loop's tabs, and has them saved a little later.
final class Saver {
  /// How long changes gather. The rest of the 250 ms that a crash may lose is for the store.
  private static let interval = Duration.milliseconds(100)

  let archive: Archive
  private let scheduler: any Scheduler
  private var due: [TabRecord] = []
  private var task: Task<Void, Never>?

  init(archive: Archive, scheduler: any Scheduler) {
    self.archive = archive
    self.scheduler = scheduler
  }

  func saveSoon(_ record: TabRecord) {
    withLoop {
      due.append(record)
      task = task ?? SchedulerExecutor(scheduler).start(save)
    }
  }

  func stop() {
    task?.cancel()
    due = []
  }

  private func save() async {
    while !due.isEmpty, (try? await archive.store.clock.sleep(for: Self.interval)) != nil {
      for record in exchange(&due, with: []) {
        record.domain.scheduleConfined(record.saveIfChanged)
        // Each tab is encoded in a job of its own, and events get their turn in between.
        await Task.yield()
      }
    }
    task = nil
  }
}
