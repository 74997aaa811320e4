import Observation

/// A prop that holds an `@Observable` object, and gives bindings to its properties.
///
/// ```swift
/// struct TitleField: View, Equatable {
///   @Bindable var draft: Draft
///   var body: some View { input().bind($draft.title) }
/// }
/// ```
@propertyWrapper
@dynamicMemberLookup
public struct Bindable<Object: Observable & AnyObject> {
  /// The object.
  public let wrappedValue: Object

  /// Wraps an object.
  public init(wrappedValue: Object) {
    self.wrappedValue = wrappedValue
  }

  /// The source of bindings to the object's properties.
  public var projectedValue: Bindable<Object> { self }

  /// A binding to one property of the object.
  public subscript<Value>(
    dynamicMember keyPath: ReferenceWritableKeyPath<Object, Value>
  ) -> Binding<Value> {
    Binding(wrappedValue, keyPath)
  }
}

extension Bindable: Equatable {
  /// Whether both hold the same object. A view that reads a property re-renders when it changes.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.wrappedValue === rhs.wrappedValue }
}
