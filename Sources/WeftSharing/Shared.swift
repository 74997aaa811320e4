/// A value that the tabs of one node share. Any thread may read and change it.
///
/// ```swift
/// let stock = Shared(Stock())
///
/// SharedReader(stock, select: \.apples) { apples in Text("\(apples) left") }
/// Button("Take one") { stock.update { $0.apples -= 1 } }
/// ```
public final class Shared<Value: Sendable>: Sendable {
  private let storage: Locked<Value>
  private let turn = TrapProofLock()
  let changes = Broadcaster<Void>()

  /// Starts with `value`.
  public init(_ value: Value) {
    storage = Locked(value)
  }

  /// The value at this moment. To show it, use a ``SharedReader``, which follows its changes.
  public var value: Value { storage.withLock { $0 } }

  /// Changes the value in one step, under a lock: keep `change` short, and do not update this object
  /// in it. It is given a copy, so a trap in it leaves the value as it was.
  @discardableResult
  public func update<Result>(_ change: (inout Value) throws -> Result) rethrows -> Result {
    defer { changes.post((), to: "") }
    return try turn.withLock {
      var copy = value
      defer { _ = storage.withLock { exchange(&$0, with: copy) } }
      return try change(&copy)
    }
  }
}
