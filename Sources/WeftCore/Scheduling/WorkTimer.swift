/// Times a tree's work, for a host that wants to know what holds its thread.
///
/// Names are asked for only of work that took too long.
package protocol WorkTimer: AnyObject {
  /// A steady clock, which is not the one that views tell the time by.
  var now: () -> ContinuousClock.Instant { get }

  func timeRender(of view: () -> String, _ render: () -> Void)

  /// The tree's scheduler, timing each stretch of one task between its suspensions.
  func scheduler(timing task: @escaping () -> String) -> any Scheduler
}
