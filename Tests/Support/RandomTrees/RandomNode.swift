/// A description of a random tree of views.
public struct RandomNode: Equatable, Sendable {
  enum Kind: CaseIterable {
    case text, element, fragment, condition, optional, erased, counter, retagged, drawing
  }

  private static let texts = [
    "", "", "a", "b", " ", "\n", "x\r\ny", "<b>&amp;\"", "\0", "é", "e\u{301}", "😀", "\\",
  ]

  /// Unique among all nodes that one run makes.
  let key: Int
  var kind: Kind
  var text: String
  var flag: Bool
  var children: [RandomNode]

  init(using random: inout SeededGenerator, lastKey: inout Int, depth: Int) {
    lastKey += 1
    key = lastKey
    kind = random.pick(Kind.allCases)
    text = random.pick(Self.texts)
    flag = random.below(2) == 0
    children = (0..<(depth < 3 ? random.below(depth == 0 ? 7 : 4) : 0)).map { _ in
      RandomNode(using: &random, lastKey: &lastKey, depth: depth + 1)
    }
  }

  mutating func mutate(using random: inout SeededGenerator, lastKey: inout Int, depth: Int) {
    switch random.below(depth == 0 ? 9 : 18) {
    case 0: children.shuffle(using: &random)
    case 1: children.removeAll { _ in random.below(3) == 0 }
    case 2, 3:
      for _ in 0...random.below(3) {
        let child = RandomNode(using: &random, lastKey: &lastKey, depth: depth + 1)
        children.insert(child, at: random.below(children.count + 1))
      }
    case 4: children.reverse()
    case 5: text = random.pick(Self.texts)
    case 6: flag.toggle()
    case 7 where depth > 0: kind = random.pick(Kind.allCases)
    default: break
    }
    for index in children.indices where random.below(3) > 0 {
      children[index].mutate(using: &random, lastKey: &lastKey, depth: depth + 1)
    }
  }

  /// The counters on the page in document order, each with all that makes up its identity.
  func counters(under identity: String = "") -> [(key: Int, identity: String)] {
    let hasBranches = kind == .condition || kind == .erased
    let identity = "\(identity)/\(key)\(kind)\(hasBranches && flag)"
    if kind == .text || (kind == .optional && !flag) { return [] }
    return (kind == .counter ? [(key, identity)] : [])
      + children.flatMap { $0.counters(under: identity) }
  }
}
