import Dispatch

/// Runs blocking or long work on another thread, so that the other tabs on this loop carry on.
///
/// ```swift
/// report = try await offload { [path] in try Report(parsing: path) }
/// ```
public func offload<Value: Sendable, Failure: Error>(
  _ work: @escaping @Sendable () throws(Failure) -> Value
) async throws(Failure) -> Value {
  let result: Result<Value, Failure> = await withCheckedContinuation { continuation in
    // A queue of its own gets a thread of its own. A global queue shares a few with Swift's tasks.
    BlockingWork.submit(to: DispatchQueue(label: "weft.offload")) {
      continuation.resume(returning: Result(catching: work))
    }
  }
  return try result.get()
}
