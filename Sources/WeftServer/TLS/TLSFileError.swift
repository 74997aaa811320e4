/// Why a certificate or its key cannot be used.
package struct TLSFileError: Error, CustomStringConvertible {
  let path: String
  let problem: String

  /// One line with the file, the cause and the remedy.
  package var description: String { "Cannot use \(path) for TLS: \(problem)." }
}
