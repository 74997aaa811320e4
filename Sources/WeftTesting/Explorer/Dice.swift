/// The explorer's source of chance. It leaves nothing to the standard library, whose ways of
/// drawing may change between releases.
struct Dice {
  private var state: UInt64

  init(seed: UInt64) {
    state = seed
  }

  /// Returns a number from 0 up to but not including 1, by the SplitMix64 algorithm.
  mutating func fraction() -> Double {
    state &+= 0x9E37_79B9_7F4A_7C15
    var bits = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return Double((bits ^ (bits >> 31)) >> 11) / Double(1 << 53)
  }

  mutating func chance(_ probability: Double) -> Bool { fraction() < probability }

  /// Returns one of the elements, of which there has to be at least one.
  mutating func pick<Element>(_ elements: [Element]) -> Element {
    elements[Int(fraction() * Double(elements.count))]
  }

  /// Returns one of the elements, each as often as its weight says, or nil if none has any.
  mutating func pick<Element>(_ elements: [Element], weight: (Element) -> Double) -> Element? {
    let weights = elements.map(weight)
    var rest = fraction() * weights.reduce(0, +)
    for (element, weight) in zip(elements, weights) {
      rest -= weight
      if rest < 0 { return element }
    }
    return nil
  }
}
