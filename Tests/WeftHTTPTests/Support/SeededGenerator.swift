/// A repeatable source of random test input (a linear congruential generator).
struct SeededGenerator: RandomNumberGenerator {
  var seed: UInt64

  mutating func next() -> UInt64 {
    seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return seed ^ (seed >> 32)
  }

  /// The bytes with a few of them replaced, repeated or removed.
  mutating func damage(_ bytes: [UInt8]) -> [UInt8] {
    var bytes = bytes
    for _ in 0..<Int.random(in: 1...3, using: &self) {
      let index = Int.random(in: bytes.indices, using: &self)
      switch Int.random(in: 0..<3, using: &self) {
      case 0: bytes[index] = .random(in: .min ... .max, using: &self)
      case 1: bytes.insert(bytes[.random(in: bytes.indices, using: &self)], at: index)
      default: bytes.remove(at: index)
      }
    }
    return bytes
  }
}

extension [UInt8] {
  var text: String { String(decoding: self, as: UTF8.self) }

  /// The bytes one at a time, and cut in two at every position.
  var everySplit: [[[UInt8]]] {
    [map { [$0] }] + (0...count).map { [Array(self[..<$0]), Array(self[$0...])] }
  }
}
