import Dispatch

/// Where JSON is written and read, and the store is called.
final class StoreExecutor: TaskExecutor {
  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    BlockingWork.submit(to: DispatchQueue(label: "weft.saving")) {
      job.runSynchronously(on: self.asUnownedTaskExecutor())
    }
  }
}
