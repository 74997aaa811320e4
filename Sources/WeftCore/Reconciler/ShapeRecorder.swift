/// Works out the shape of what a body writes.
///
/// That is nearly always the shape that it wrote before, so the recorder ticks off the parts of an
/// expected shape, and builds a list of its own only from the first one that differs.
struct ShapeRecorder {
  /// A part in a form that can be compared without being copied out of its array.
  struct Token {
    enum Kind { case open, attribute, triggers, text, slot, close }

    let kind: Kind
    var name = ""
    var triggers: [Trigger] = []
  }

  private let expected: Subtree.Shape
  /// Those of the expected shape, or none once a part has differed.
  private var tokens: [Token]
  private var matchCount = 0
  private var parts: [Subtree.Shape.Part]?

  init(expecting shape: Subtree.Shape) {
    (expected, tokens) = (shape, shape.tokens)
  }

  /// Ticks off the next part if it is the expected one. If not, ``append(_:)`` it.
  @inline(__always)
  mutating func match(_ kind: Token.Kind, name: String? = nil) -> Bool {
    guard isNext(kind), name == nil || tokens[matchCount].name == name else { return false }
    matchCount += 1
    return true
  }

  mutating func match(_ listeners: [Listener]) -> Bool {
    guard isNext(.triggers) else { return false }
    let triggers = tokens[matchCount].triggers
    guard triggers.count == listeners.count,
      triggers.indices.allSatisfy({ triggers[$0] == listeners[$0].trigger })
    else { return false }
    matchCount += 1
    return true
  }

  mutating func append(_ part: Subtree.Shape.Part) {
    if parts == nil { (parts, tokens) = (Array(written), []) }
    parts?.append(part)
  }

  /// The parts so far.
  var written: ArraySlice<Subtree.Shape.Part> { parts?[...] ?? expected.parts[..<matchCount] }

  /// The expected shape, if that is what has been written.
  var matchedShape: Subtree.Shape? { parts == nil && matchCount == tokens.count ? expected : nil }

  @inline(__always)
  private func isNext(_ kind: Token.Kind) -> Bool {
    matchCount < tokens.count && tokens[matchCount].kind == kind
  }
}

extension ShapeRecorder.Token {
  init(_ part: Subtree.Shape.Part) {
    switch part {
    case .open(let name): self.init(kind: .open, name: name)
    case .attribute(let name): self.init(kind: .attribute, name: name)
    case .triggers(let triggers): self.init(kind: .triggers, triggers: triggers)
    case .text: self.init(kind: .text)
    case .slot: self.init(kind: .slot)
    case .close: self.init(kind: .close)
    }
  }
}
