/// A decoder, and what has to hold for it whatever bytes it gets.
struct FuzzTarget: Sendable {
  static let all: [FuzzTarget] = [.http, .websocket, .deflate, .event, .patchLog, .snapshot]

  let name: String
  /// Valid inputs, for mutations to start from.
  let seeds: @Sendable () throws -> [[UInt8]]
  /// Returns whether the decoder took the input. Any error is a finding, and so is a trap.
  let check: @Sendable ([UInt8]) throws -> Bool
}

struct Finding: Error, CustomStringConvertible {
  let description: String
}

func require(_ condition: Bool, _ claim: @autoclosure () -> String) throws(Finding) {
  if !condition { throw Finding(description: "It does not hold that \(claim())") }
}

extension [UInt8] {
  /// The bytes in pieces of 1 to 16, cut in a way that depends on them alone.
  var pieces: [ArraySlice<UInt8>] {
    var rest = self[...]
    var pieces: [ArraySlice<UInt8>] = []
    while let first = rest.first {
      let piece = rest.prefix(Int(first ^ UInt8(truncatingIfNeeded: rest.count)) % 16 + 1)
      pieces.append(piece)
      rest = rest.dropFirst(piece.count)
    }
    return pieces
  }
}
