import Synchronization

/// Lets a ``Coordinator``'s object ask for a render, after a change that observation cannot see.
///
/// ```swift
/// @Observable final class Game {
///   private let rerender = Rerender()
///   let engine = Engine()
///
///   func step() {
///     engine.step()
///     rerender()
///   }
/// }
/// ```
public final class Rerender: Sendable {
  private let owners = Mutex<[ObjectIdentifier: Confined<ViewNode>]>([:])

  /// Creates the function. Keep it in a stored property of the object.
  public init() {}

  /// Re-renders the object's view and every view in it, equal or not. Any thread may call this.
  public func callAsFunction() {
    for owner in owners.withLock({ Array($0.values) }) {
      let scheduler = owner.value.tree.scheduler
      if scheduler.isCurrent {
        owner.value.invalidateSubtree()
      } else {
        scheduler.schedule { owner.value.invalidateSubtree() }
      }
    }
  }

  /// Returns the instances that `object` stores.
  static func all(in object: AnyObject) -> [Rerender] {
    sequence(first: Mirror(reflecting: object), next: \.superclassMirror)
      .flatMap { $0.children.compactMap { $0.value as? Rerender } }
  }

  func connect(_ owner: ViewNode) {
    let id = ObjectIdentifier(owner)
    let owner = Confined(owner)
    owners.withLock { $0[id] = owner }
  }

  func disconnect(_ owner: ViewNode) {
    let id = ObjectIdentifier(owner)
    owners.withLock { $0[id] = nil }
  }
}
