/// Carries a value that is not `Sendable` to the one thread that may use it.
package struct Confined<Value>: @unchecked Sendable {
  package let value: Value

  package init(_ value: Value) {
    self.value = value
  }
}
