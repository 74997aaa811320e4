#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The answer to a hello whose epoch goes on.
package struct Resumption: Decodable {
  /// The last event that has started. The client sends the later ones again.
  package let lastEvent: Int
  /// Whether the frames that the client missed follow. If not, it asks for a rebuild.
  package let isWhole: Bool

  /// Nil for a frame.
  package init?(parsing bytes: [UInt8]) throws {
    guard bytes.starts(with: #"["resume""#.utf8) else { return nil }
    self = try JSONDecoder().decode(Self.self, from: Data(bytes))
  }

  package init(from decoder: any Decoder) throws {
    var fields = try decoder.unkeyedContainer()
    _ = try fields.decode(String.self)
    (lastEvent, isWhole) = try (fields.decode(Int.self), fields.decode(Bool.self))
  }
}
