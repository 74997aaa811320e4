/// Reads a value from the environment. The view re-renders when that value changes.
///
/// ```swift
/// @Environment(\.currency) var currency
/// ```
@propertyWrapper
public struct Environment<Value> {
  private let keyPath: KeyPath<EnvironmentValues, Value>
  private var scope: EnvironmentScope?

  /// Reads the value at `keyPath`.
  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {
    self.keyPath = keyPath
  }

  /// The nearest override above the view, or else the default.
  public var wrappedValue: Value {
    (scope.map(EnvironmentValues.init(inheriting:)) ?? EnvironmentValues())[keyPath: keyPath]
  }
}

extension Environment: Equatable {
  /// Whether both read the same value, so that a view can still synthesise `Equatable`.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.keyPath == rhs.keyPath }
}

extension Environment: MountedProperty {
  mutating func mount(in node: ViewNode, cellIndex: Int) {
    scope = node.scope
    guard !node.isPlaced, Value.self is any Reportable.Type else { return }
    let outer = node.tree.reader
    node.tree.reader = node
    _ = wrappedValue
    node.tree.reader = outer
  }
}

/// A type of environment value that has to be asked for, and arrives later.
///
/// A view reads such a value as soon as it is mounted, so that it is there in time even if only a
/// handler uses it.
package protocol Reportable {}

extension Optional: Reportable where Wrapped: Reportable {}
