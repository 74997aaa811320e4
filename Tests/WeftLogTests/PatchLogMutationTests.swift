import RandomTrees
import Testing

@testable import WeftTesting

/// A trap would end the test run. Any error is fine.
@Suite struct PatchLogMutationTests {
  private static let numbers = [
    "0", "1", "2", "5", "9", "-1", "1e400", "1.5", "999999999999999", "\(Int.max)", "\(Int.min)",
    "9223372036854775808",
  ]
  private static let tokens = [
    "[", "]", "{", "}", ",", "\"", "\\", "\\ud800", "\\u0000", "\n", "null,", "[],", "[[9]],", "-",
  ]

  @Test(arguments: 1...4) func noDamageTraps(seed: Int) async throws {
    let original = try await LoggedList.log().bytes
    var random = SeededGenerator(seed: seed)
    var readable = 0
    for _ in 0..<300 {
      var bytes = original
      for _ in 0...random.below(2) { mutate(&bytes, using: &random) }
      guard let log = try? PatchLog(parsing: bytes, name: "mutant") else { continue }
      readable += 1
      _ = log.transcript
      for step in 0..<log.stepCount { _ = try log.html(atStep: step) }

      var replay = Replay(of: log, substitutes: ["pin": "0"])
      try await replay.page.server.start(SingleViewApp(LoggedList()), startsUp: true) { _ in }
      try await replay.page.open(
        "/", user: nil, headers: [:], caller: Caller(file: #filePath, line: #line))
      try? await replay.run()
    }
    #expect(readable > 20, "too few mutants get past the reader to test what follows it")
  }

  private func mutate(_ bytes: inout [UInt8], using random: inout SeededGenerator) {
    func isDigit(_ byte: UInt8) -> Bool { (0x30...0x39).contains(byte) }
    let index = random.below(bytes.count)
    switch random.below(7) {
    case 0: bytes[index] = UInt8(random.below(256))
    case 1: bytes.removeSubrange(index..<min(index + 1 + random.below(8), bytes.count))
    case 2: bytes.insert(contentsOf: random.pick(Self.tokens).utf8, at: index)
    case 3:
      var lines = bytes.split(separator: 0x0A)
      lines.insert(random.pick(lines), at: random.below(lines.count))
      bytes = Array(lines.joined(separator: [0x0A]))
    default:
      let number = bytes[index...].drop { !isDigit($0) }.prefix(while: isDigit)
      bytes.replaceSubrange(number.indices, with: random.pick(Self.numbers).utf8)
    }
  }
}
