import Foundation
import Testing
import WeftCrypto

struct CryptoTests {
  private func hex(_ bytes: [UInt8]) -> String {
    bytes.map { String(format: "%02x", $0) }.joined()
  }

  @Test func digestsMatchKnownValues() {
    #expect(hex(Hash.sha1([])) == "da39a3ee5e6b4b0d3255bfef95601890afd80709")
    #expect(hex(Hash.sha1(Array("abc".utf8))) == "a9993e364706816aba3e25717850c26c9cd0d89d")
    #expect(
      hex(Hash.sha256(Array("abc".utf8)))
        == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  }

  /// Test case 2 of RFC 4231.
  @Test func signaturesMatchAKnownValue() {
    let message = "what do ya want for nothing?"
    let known = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    #expect(Signature.isValid(known, for: message, secret: "Jefe"))
    #expect(!Signature.isValid(known, for: message, secret: "jefe"))
    #expect(!Signature.isValid(String(known.dropLast()), for: message, secret: "Jefe"))
  }

  @Test(arguments: ["-_8", "-_8=", "+/8="]) func base64DecodesInEitherAlphabet(_ text: String) {
    #expect(Base64URL.decode(text) == Data([0xFB, 0xFF]))
  }

  @Test(arguments: [0, 1, 33]) func randomBytesHaveTheLengthAskedFor(count: Int) {
    #expect(SecureRandom.bytes(count).count == count)
  }

  @Test func tokensAreDistinctAndSafeInURLs() {
    let tokens = Set((0..<200).map { _ in SecureRandom.token() })
    #expect(tokens.count == 200)
    #expect(tokens.allSatisfy { $0.wholeMatch(of: /[A-Za-z0-9_-]{22}/) != nil })
  }
}
