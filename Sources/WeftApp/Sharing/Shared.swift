import WeftCore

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
  let changes = Broadcaster<Void>()

  /// Starts with `value`.
  public init(_ value: Value) {
    storage = Locked(value)
  }

  /// The value at this moment. To show it, use a ``SharedReader``, which follows its changes.
  public var value: Value { storage.withLock { $0 } }

  /// Changes the value in one step, under a lock: keep `change` short, and do not use this object
  /// in it.
  @discardableResult
  public func update<Result>(_ change: (inout Value) throws -> Result) rethrows -> Result {
    defer { changes.post((), to: "") }
    return try storage.withLock(change)
  }
}

/// Shows a part of a ``Shared`` value, and renders again only when that part changes.
public struct SharedReader<Value: Sendable, Slice: Equatable, Content: View>: View {
  private let shared: Shared<Value>
  private let keyPath: KeyPath<Value, Slice>
  private let content: (Slice) -> Content

  /// Shows the part at `keyPath`. Patch logs hold it if it is `Codable`.
  public init(
    _ shared: Shared<Value>, select keyPath: KeyPath<Value, Slice>,
    @ViewBuilder content: @escaping (Slice) -> Content
  ) {
    self.shared = shared
    self.keyPath = keyPath
    self.content = content
  }

  /// Shows the whole value.
  public init(_ shared: Shared<Value>, @ViewBuilder content: @escaping (Slice) -> Content)
  where Slice == Value {
    self.init(shared, select: \.self, content: content)
  }

  /// The content for the current slice.
  public var body: some View {
    let source = SliceSource(
      changes: shared.changes, name: "", keyPath: keyPath, label: { "shared \(Slice.self)" },
      read: { [shared, keyPath] in shared.value[keyPath: keyPath] })
    return SliceView(source: source, content: content)
  }
}
