/// Carries a Swift value through the `void *` of a C callback.
///
/// Each ``pointer(to:)`` needs exactly one ``take(_:)``.
final class Retained<Value> {
  private let value: Value

  private init(_ value: Value) {
    self.value = value
  }

  static func pointer(to value: Value) -> UnsafeMutableRawPointer {
    Unmanaged.passRetained(Retained(value)).toOpaque()
  }

  static func take(_ pointer: UnsafeMutableRawPointer!) -> Value {
    Unmanaged<Retained>.fromOpaque(pointer).takeRetainedValue().value
  }
}
