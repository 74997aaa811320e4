import Observation

extension View {
  /// Offers `object` to this view and everything in it, by its type.
  public func environment<Object: Observable & AnyObject>(_ object: Object) -> some View {
    EffectView(environment(\.[object: ObjectKey<Object>()], object)) {
      _ = $0.effect(ObservingEffect.self)
    }
  }
}

private final class ObservingEffect: Effect {
  required init(block: Block) {
    super.init(block: block)
    block.tree.startObserving()
  }

  override func unmount() -> (() -> Void)? {
    block.tree.stopObserving()
    return nil
  }
}

extension Environment {
  /// Reads the nearest object of this type that ``View/environment(_:)`` offers, if there is one.
  ///
  /// ```swift
  /// @Environment(Draft.self) var draft
  /// ```
  public init<Object: Observable & AnyObject>(_ type: Object.Type) where Value == Object? {
    self.init(\.[object: ObjectKey<Object>()])
  }

  /// Reads an object that has to be there, and traps if it is not.
  ///
  /// ```swift
  /// @Environment(Draft.self) var draft: Draft
  /// ```
  @_disfavoredOverload
  public init(_ type: Value.Type) where Value: Observable & AnyObject {
    self.init(\.[required: ObjectKey<Value>()])
  }
}

private struct ObjectKey<Object: AnyObject>: EnvironmentKey, Hashable {
  static var defaultValue: Object? { nil }
}

extension EnvironmentValues {
  fileprivate subscript<Object>(required key: ObjectKey<Object>) -> Object {
    guard let object = self[object: key] else {
      fatalError("No \(Object.self) is in the environment. Add `.environment(_:)` further out.")
    }
    return object
  }

  fileprivate subscript<Object>(object key: ObjectKey<Object>) -> Object? {
    get { self[ObjectKey<Object>.self] }
    set { self[ObjectKey<Object>.self] = newValue }
  }
}
