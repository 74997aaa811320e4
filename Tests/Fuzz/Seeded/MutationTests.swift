import RandomTrees
import Testing

/// A short run of each fuzz target, with the same inputs every time. A trap ends the test run.
@Suite struct MutationTests {
  private static let tokens = [
    "0", "-1", "1e400", "1.5", "\(Int.max)", "\(Int.min)", "9223372036854775808", "[", "]", "{",
    "}",
    ",", "\"", "\\", "\\ud800", "\\u0000", "null", "\r\n", "\n", " ", "%", ";", "é", "nan",
  ]

  @Test(arguments: FuzzTarget.all) func everySeedIsValid(_ target: FuzzTarget) throws {
    for seed in try target.seeds() {
      #expect(try target.check(seed), "\(String(decoding: seed, as: UTF8.self))")
    }
  }

  @Test(arguments: FuzzTarget.all) func noMutantBreaksACheck(_ target: FuzzTarget) throws {
    let seeds = try target.seeds()
    var random = SeededGenerator(seed: 1)
    var outcomes: Set<Bool> = []
    for _ in 0..<(target.name == "event" || target.name == "patch-log" ? 150 : 1000) {
      var bytes = random.pick(seeds)
      for _ in 0...random.below(2) where !bytes.isEmpty {
        mutate(&bytes, borrowingFrom: random.pick(seeds), using: &random)
      }
      #expect(throws: Never.self, "\(bytes)") { outcomes.insert(try target.check(bytes)) }
    }
    #expect(outcomes == [true, false], "some mutants should be taken, and some refused")
  }

  private func mutate(
    _ bytes: inout [UInt8], borrowingFrom other: [UInt8], using random: inout SeededGenerator
  ) {
    let index = random.below(bytes.count)
    let run = bytes[index...].prefix(1 + random.below(4)).indices
    switch random.below(5) {
    case 0: bytes[index] ^= 1 << random.below(8)
    case 1: bytes.removeSubrange(run)
    case 2: bytes.replaceSubrange(run, with: other.dropFirst(random.below(other.count)).prefix(16))
    case 3: bytes.insert(contentsOf: random.pick(Self.tokens).utf8, at: index)
    default:
      let digits: ClosedRange<UInt8> = 0x30...0x39
      let number = bytes[index...].drop { !digits.contains($0) }.prefix(while: digits.contains)
      bytes.replaceSubrange(number.indices, with: random.pick(Self.tokens).utf8)
    }
  }
}

extension FuzzTarget: CustomTestStringConvertible {
  var testDescription: String { name }
}
