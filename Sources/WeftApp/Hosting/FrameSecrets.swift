/// Recognises the frames that must not be compressed. The size of one would tell an eavesdropper
/// how much of its secret a visitor's text had guessed.
package enum FrameSecrets {
  /// Every secret that Weft puts in a frame follows this, as the address of a transfer does.
  private static let marker = Array(TransferNames.pathPrefix.utf8)

  package static func areIn(_ frame: [UInt8]) -> Bool {
    let marker = marker
    return frame.indices.contains { frame[$0] == marker[0] && frame[$0...].starts(with: marker) }
  }
}
