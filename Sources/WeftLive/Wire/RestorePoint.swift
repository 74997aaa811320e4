#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What the first frame after a restore says of the epoch that the client was in.
package struct RestorePoint: Equatable, Decodable {
  package enum End: Int, Decodable {
    /// Events after the saved one may have run.
    case unknown
    /// The events up to the saved one have ended, and no later one ever ran.
    case clean
    /// As ``clean``, and the page is the client's, node for node, whatever frames it has missed.
    case cleanWithSameNodes
  }

  /// The last event that the restored state shows, or 0.
  package let savedEvent: Int
  package internal(set) var end = End.unknown

  init(savedEvent: Int) {
    self.savedEvent = savedEvent
  }

  /// Nil unless `frame` starts an epoch with restored state.
  package init?(in frame: [UInt8]) {
    guard let point = try? JSONDecoder().decode(Self.self, from: Data(frame)) else { return nil }
    self = point
  }

  package init(from decoder: any Decoder) throws {
    var frame = try decoder.unkeyedContainer()
    for _ in 0..<2 { _ = try frame.decode(Int.self) }
    var fields = try frame.nestedUnkeyedContainer()
    for _ in 0..<3 { _ = try fields.decode(Int.self) }
    savedEvent = try fields.decode(Int.self)
    end = try fields.decodeIfPresent(End.self) ?? .unknown
  }
}
