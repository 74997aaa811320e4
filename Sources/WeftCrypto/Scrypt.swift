import CWeftOpenSSL

/// The costs of scrypt (RFC 7914), which makes a key from a password slowly.
package struct Scrypt: Sendable {
  /// Costs that need more bytes than this are refused.
  private static let memoryLimit: UInt64 = 256 << 20

  /// The binary logarithm of N.
  package let logCost: UInt8
  package let blockSize: UInt8
  package let passes: UInt8

  package init(logCost: UInt8, blockSize: UInt8, passes: UInt8) {
    self.logCost = logCost
    self.blockSize = blockSize
    self.passes = passes
  }

  /// Returns nil if OpenSSL refuses the costs, or has no memory for them. It blocks.
  package func key(for password: String, salt: [UInt8], count: Int) -> [UInt8]? {
    OpenSSL.prepare()
    var key = [UInt8](repeating: 0, count: count)
    let status = EVP_PBE_scrypt(
      password, password.utf8.count, salt, salt.count, UInt64(1) << logCost, UInt64(blockSize),
      UInt64(passes), Self.memoryLimit, &key, count)
    // A failure left in the thread's queue would be taken for that of a later call.
    ERR_clear_error()
    return status == 1 ? key : nil
  }
}
