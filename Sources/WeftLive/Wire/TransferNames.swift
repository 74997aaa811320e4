/// What uploads and downloads are called on the wire.
package enum TransferNames {
  /// Starts the address of a transfer. The rest of it is a secret.
  package static let pathPrefix = "/_weft/transfer/"

  /// An element's event, with a key, a name, a type and a size for each file.
  package static let filesEvent = "weft-files"
  /// The page's event with a file's key, and the bytes sent so far or the reason for giving up.
  package static let progressEvent = "uploaded"

  /// The command with a file's key, its address, its name and its size.
  package static let startUpload = "upload"
  /// The command with the key of a file that the client can forget.
  package static let endUpload = "endUpload"
  /// The command with an address and a name.
  package static let download = "download"
}
