/// Works out the shape of what a body writes.
///
/// That is nearly always the shape that it wrote before, so the recorder ticks off the parts of an
/// expected shape, and builds a list of its own only from the first one that differs.
struct ShapeRecorder {
  /// A part in a form that can be compared without being copied out of its array.
  struct Token: Equatable {
    enum Kind { case open, attribute, triggers, text, slot, close }

    let kind: Kind
    /// The part of a built-in view that an element is written in. Renderers do not see it.
    var pathPart: PathPart?
    var name = ""
    var triggers: [Trigger] = []

    var part: Subtree.Shape.Part {
      switch kind {
      case .open: .open(name)
      case .attribute: .attribute(name)
      case .triggers: .triggers(triggers)
      case .text: .text
      case .slot: .slot
      case .close: .close
      }
    }
  }

  private let expected: Subtree.Shape
  /// The tokens of the expected shape, which keeps them alive. There are none once a part has differed.
  private var tokens: UnsafeBufferPointer<Token>
  private var matchCount = 0
  private var ownTokens: [Token]?

  init(expecting shape: Subtree.Shape) {
    expected = shape
    tokens = shape.tokens.withUnsafeBufferPointer { $0 }
  }

  /// Ticks off the next part if it is the expected one. If not, ``append(_:)`` it.
  @inline(__always)
  mutating func match(_ kind: Token.Kind) -> Bool {
    guard isNext(kind) else { return false }
    matchCount += 1
    return true
  }

  @inline(__always)
  mutating func match(_ kind: Token.Kind, name: String, in pathPart: PathPart? = nil) -> Bool {
    guard isNext(kind), tokens[matchCount].pathPart == pathPart,
      isIdentical(tokens[matchCount].name, name) || tokens[matchCount].name == name
    else { return false }
    matchCount += 1
    return true
  }

  @inline(__always)
  mutating func match(_ listeners: [Listener]) -> Bool {
    guard isNext(.triggers), tokens[matchCount].triggers.count == listeners.count else {
      return false
    }
    for index in listeners.indices
    where tokens[matchCount].triggers[index] != listeners[index].trigger {
      return false
    }
    matchCount += 1
    return true
  }

  mutating func append(_ token: Token) {
    if ownTokens == nil {
      ownTokens = Array(written)
      tokens = UnsafeBufferPointer(start: nil, count: 0)
    }
    ownTokens?.append(token)
  }

  /// The parts so far.
  var written: ArraySlice<Token> { ownTokens?[...] ?? expected.tokens[..<matchCount] }

  /// Returns how many parts back from the end the one with this name is, if it is among the last few.
  func distance(to name: String, amongLast count: Int) -> Int? {
    func search(_ tokens: UnsafeBufferPointer<Token>, end: Int) -> Int? {
      (end - count..<end).first {
        tokens[$0].name.utf8.count == name.utf8.count && tokens[$0].name == name
      }.map { end - $0 }
    }
    guard let ownTokens else { return search(tokens, end: matchCount) }
    return ownTokens.withUnsafeBufferPointer { search($0, end: $0.count) }
  }

  /// The expected shape, if that is what has been written.
  var matchedShape: Subtree.Shape? {
    ownTokens == nil && matchCount == tokens.count ? expected : nil
  }

  @inline(__always)
  private func isNext(_ kind: Token.Kind) -> Bool {
    matchCount < tokens.count && tokens[matchCount].kind == kind
  }
}

/// Returns whether two texts are the same literal, the same short text or the same storage.
@inline(__always)
func isIdentical(_ first: String?, _ second: String?) -> Bool {
  unsafeBitCast(first, to: (Int, Int).self) == unsafeBitCast(second, to: (Int, Int).self)
}
