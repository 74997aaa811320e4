import Foundation
import Testing

@testable import WeftServer

struct EventLoopTests {
  private let log = EventLog()

  @Test func runsWorkLaterAndInOrder() async throws {
    let loop = try EventLoop()
    #expect(!loop.isCurrent)
    loop.execute {
      loop.execute {
        loop.execute { log.record("4") }
        log.record("2")
      }
      loop.execute { log.record("3") }
      log.record("1 \(loop.isCurrent)")
    }
    try await log.wait(for: "4")
    #expect(log.events == ["1 true", "2", "3", "4"])
    await loop.stop()
  }

  @Test func keepsTasksAndTheirChildrenOnItsThread() async throws {
    let loop = try EventLoop()
    let task = Task(executorPreference: loop) {
      async let child = loop.isCurrent
      try await Task.sleep(for: .milliseconds(1))
      loop.preconditionIsolated()
      return await [loop.isCurrent, child, loop.isCurrent]
    }
    #expect(try await task.value == [true, true, true])
    await loop.stop()
  }

  @Test func endlessWorkStarvesNeitherTimersNorOtherThreads() async throws {
    let loop = try EventLoop()
    let spinner = Task(executorPreference: loop) {
      while !Task.isCancelled { await Task.yield() }
    }
    loop.execute { loop.schedule(after: .milliseconds(5)) { spinner.cancel() } }
    await spinner.value
    await loop.stop()
  }

  @Test func firesTimersInOrderUnlessCancelled() async throws {
    let loop = try EventLoop()
    loop.execute {
      loop.schedule(after: .seconds(-1)) { log.record("past") }
      loop.schedule(after: .milliseconds(1)) { log.record("cancelled") }.cancel()
      loop.schedule(after: .seconds(Int64.max)) { log.record("never") }
      loop.schedule(after: .milliseconds(5)) { log.record("last") }
    }
    try await log.wait(for: "last")
    await loop.stop()
    #expect(log.events == ["past", "last"])
  }

  @Test func aTaskThatOutlivesTheLoopStillFinishes() async throws {
    let loop = try EventLoop()
    let task = Task(executorPreference: loop) {
      try await log.wait(for: "stopped")
      loop.schedule(after: .zero) { log.record("timer") }
      return loop.isCurrent
    }
    await loop.stop()
    log.record("stopped")
    #expect(try await task.value)
    await loop.stop()
    #expect(log.events == ["stopped"])
  }

  @Test func terminationSignalsAreCaughtAtOnce() async {
    await #expect(processExitsWith: .success) {
      var signals = Signals.termination().makeAsyncIterator()
      for number in [SIGINT, SIGTERM] {
        kill(getpid(), number)
        #expect(await signals.next() != nil)
      }
    }
  }
}
