/// A file of a transfer could not be used.
package struct FileError: Error, CustomStringConvertible {
  package let description: String

  package init(cannot action: String, _ path: String, because cause: some CustomStringConvertible) {
    description = "Cannot \(action) \(path): \(cause)."
  }
}
