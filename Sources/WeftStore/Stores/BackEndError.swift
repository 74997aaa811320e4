/// Why a store or a cluster's link cannot do what it was asked.
package struct BackEndError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}
