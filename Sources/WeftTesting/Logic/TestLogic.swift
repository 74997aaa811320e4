/// A ``Logic`` unit in a test, with no page and a clock that the test moves.
///
/// ```swift
/// let countdown = try await TestLogic(Countdown(from: 1))
/// #expect(countdown.rendering.left == 1)
/// try await countdown.act { $0.tick() }
/// #expect(countdown.outputs == [.finished])
/// ```
///
/// Each action returns once the unit has settled. A ``Diagnostic`` or an error fails the test at
/// the action that caused it.
public final class TestLogic<Root: Logic> {
  private final class Record {
    var outputs: [Root.Output] = []
    var problems: [any Error] = []
  }

  private let scheduler = TestScheduler()
  private let clock = VirtualClock()
  private let record = Record()
  private let host: LogicHost<Root>

  /// Mounts a unit. `environment` can replace services and other values.
  public init(
    _ root: Root, environment: (inout EnvironmentValues) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    var values = EnvironmentValues()
    values.clock = clock.clock
    try environment(&values)
    host = scheduler.run { [scheduler, record] in
      let host = LogicHost(root, scheduler: scheduler, environment: values) {
        record.problems.append($0)
      }
      host.onOutput = { record.outputs.append($0) }
      return host
    }
    try await settle(Caller(file: file, line: line))
  }

  deinit {
    scheduler.run(host.stop)
  }

  /// The current rendering. Call its closures and set its bindings in ``act(_:file:line:)``.
  public var rendering: Root.Rendering { host.rendering }

  /// What the unit sent during the last action, in order.
  public var outputs: [Root.Output] { record.outputs }

  /// Does something with the current rendering, as a view's handler would.
  public func act(
    _ action: (Root.Rendering) throws -> Void, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    record.outputs = []
    try scheduler.run { try action(host.rendering) }
    try await settle(Caller(file: file, line: line))
  }

  /// Gives the unit new props, as its parent would.
  public func update(_ root: Root, file: StaticString = #filePath, line: UInt = #line) async throws
  {
    try await act({ _ in host.update(root) }, file: file, line: line)
  }

  /// Moves the environment's clock forward, waking each sleeper in turn at its own time.
  public func advanceClock(
    by duration: Duration, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    record.outputs = []
    let end = clock.now + duration
    while let next = clock.nextDeadline, next <= end {
      clock.now = max(clock.now, next)
      clock.wakeNext()
      await scheduler.settle()
    }
    clock.now = end
    try await settle(Caller(file: file, line: line))
  }

  private func settle(_ caller: Caller) async throws {
    await scheduler.settle()
    guard let problem = record.problems.first else { return }
    record.problems = []
    throw caller.failure(
      problem is Diagnostic ? "\(problem)" : "The unit threw \(type(of: problem)): \(problem)")
  }
}
