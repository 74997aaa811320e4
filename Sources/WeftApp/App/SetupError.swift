/// A mistake that stops an app from starting.
package struct SetupError: Error, CustomStringConvertible {
  package let description: String
}
