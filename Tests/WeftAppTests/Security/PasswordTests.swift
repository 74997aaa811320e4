import Testing
import WeftTesting

@Suite struct PasswordTests {
  /// The third test vector of RFC 7914, in the stored form.
  private let known =
    "scrypt$14$8$1$U29kaXVtQ2hsb3JpZGU$"
    + "cCO9yzr9c0hGHAbNgf046_2o-7qQT44-qbVD9lRdofLVQylVYT8Pz2LUlwUkKpr55h6F3A1lHkDfzwF7RVdYhw"

  @Test func aStoredHashIsCheckedWithItsOwnCosts() async throws {
    #expect(try await Password.isValid("pleaseletmein", for: known))
    #expect(try await !Password.isValid("pleaseletmein\0x", for: known))
  }

  @Test func eachHashHasItsOwnSalt() async throws {
    let hash = try await Password.hash("sésame")
    #expect(hash.hasPrefix("scrypt$15$8$3$"))
    #expect(try await Password.hash("sésame") != hash)
    #expect(try await Password.isValid("sésame", for: hash))
  }

  @Test func noPasswordFitsAUserWhoDoesNotExist() async throws {
    #expect(try await !Password.isValid("", for: nil))
  }

  @Test func aDamagedHashIsAnErrorAndNeverAMatch() async {
    let damaged = ["", "pleaseletmein", String(known.prefix(38))]
    for hash in damaged + ["$0$", "$40$", "$255$"].map({ known.replacing("$14$", with: $0) }) {
      await #expect(throws: (any Error).self) {
        try await Password.isValid("pleaseletmein", for: hash)
      }
    }
  }
}
