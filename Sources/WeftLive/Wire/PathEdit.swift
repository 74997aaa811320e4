/// The new `d` of an SVG path, told as stretches of a path that the page has and the text between them.
/// A line that gains a point travels as that point, however long it is.
package struct PathEdit: Equatable, Sendable {
  enum Piece: Equatable, Sendable {
    case text(String)
    case kept(Range<Int>)
  }

  /// A shorter stretch takes as many bytes to name as to write.
  private static let shortestKept = 12
  /// This bounds the search in a path that has changed all over.
  private static let mostPieces = 32

  /// The node whose path the stretches come from. That may be the one that changes.
  package let source: Int
  private var pieces: [Piece] = []

  /// About how many bytes the pieces take on the wire.
  var size: Int {
    pieces.reduce(0) { sum, piece in
      if case .text(let text) = piece { sum + text.utf8.count + 3 } else { sum + 8 }
    }
  }

  /// Fails if the two have nothing in common. It also fails for text that is not ASCII, in which
  /// a browser counts places otherwise.
  init?(from oldPath: String, of source: Int, to newPath: String) {
    self.source = source
    let old = Array(oldPath.utf8)
    let new = Array(newPath.utf8)
    guard old.allSatisfy({ $0 < 0x80 }), new.allSatisfy({ $0 < 0x80 }) else { return nil }

    var written = 0
    var probe = 0
    while probe < new.count, pieces.count < Self.mostPieces {
      let match = Self.longestStretch(of: old, thatStarts: new[probe...])
      guard match.count >= Self.shortestKept else {
        // The steps double, and a match is followed back over what they have passed.
        probe += max(probe - written, Self.shortestKept)
        continue
      }
      let passed = Self.sharedLength(
        old[..<match.lowerBound].reversed(), new[written..<probe].reversed())
      add(new[written..<probe - passed])
      pieces.append(.kept(match.lowerBound - passed..<match.upperBound))
      probe += match.count
      written = probe
    }
    guard written > 0 else { return nil }
    add(new[written...])
  }

  /// Reads the rest of an operation.
  init(operands: inout any UnkeyedDecodingContainer) throws {
    source = try operands.next()
    while !operands.isAtEnd {
      if let text = try? operands.decode(String.self) {
        pieces.append(.text(text))
      } else {
        let start = Int(try operands.decode(UInt32.self))
        pieces.append(.kept(start..<start + Int(try operands.decode(UInt32.self))))
      }
    }
  }

  /// Returns the new path, or nil if `oldPath` is too short to be the source's.
  package func applied(to oldPath: String) -> String? {
    let old = Array(oldPath.utf8)
    var new: [UInt8] = []
    for piece in pieces {
      switch piece {
      case .text(let text): new += text.utf8
      case .kept(let range) where range.upperBound <= old.count: new += old[range]
      case .kept: return nil
      }
    }
    return String(decoding: new, as: UTF8.self)
  }

  func write(to json: inout JSONWriter) {
    json.write(source)
    for piece in pieces {
      switch piece {
      case .text(let text):
        json.write(text)
      case .kept(let range):
        json.write(range.lowerBound)
        json.write(range.count)
      }
    }
  }

  private mutating func add(_ bytes: ArraySlice<UInt8>) {
    if !bytes.isEmpty { pieces.append(.text(String(decoding: bytes, as: UTF8.self))) }
  }

  private static func longestStretch(of old: [UInt8], thatStarts new: ArraySlice<UInt8>)
    -> Range<Int>
  {
    var best = 0..<0
    var start = 0
    while start + best.count < old.count, best.count < new.count {
      // A stretch can only beat the best if it matches one byte further.
      if old[start + best.count] == new[new.startIndex + best.count] {
        let length = sharedLength(old[start...], new)
        if length > best.count { best = start..<start + length }
      }
      start += 1
    }
    return best
  }

  private static func sharedLength<Bytes: Sequence<UInt8>>(_ first: Bytes, _ second: Bytes) -> Int {
    zip(first, second).lazy.prefix(while: ==).count { _ in true }
  }
}
