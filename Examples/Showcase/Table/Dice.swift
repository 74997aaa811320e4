/// Makes up labels and orders. It always starts from the same seed, so every run is alike.
struct Dice: Codable {
  private static let qualities = [
    "soft", "coarse", "fine", "heavy", "sheer", "plain", "ribbed", "brushed", "faded", "woven",
  ]
  private static let colors = [
    "indigo", "ochre", "ivory", "crimson", "olive", "slate", "amber", "teal", "russet",
  ]
  private static let fabrics = [
    "linen", "tweed", "velvet", "cotton", "silk", "denim", "muslin", "flannel", "satin", "wool",
    "canvas",
  ]

  private var seed: UInt32 = 1

  /// Three words, such as "soft indigo linen".
  mutating func label() -> String {
    "\(pick(from: Self.qualities)) \(pick(from: Self.colors)) \(pick(from: Self.fabrics))"
  }

  /// One step of a linear congruential generator, whose high bits are the most random.
  mutating func roll(below limit: Int) -> Int {
    seed = seed &* 1_664_525 &+ 1_013_904_223
    return Int(seed >> 16) % limit
  }

  private mutating func pick(from words: [String]) -> String {
    words[roll(below: words.count)]
  }
}
