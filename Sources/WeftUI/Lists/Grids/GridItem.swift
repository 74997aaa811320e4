/// A column of a ``LazyVGrid``, or a row of a ``LazyHGrid``.
public struct GridItem: Equatable, Codable, Sendable {
  /// How much room an item takes, in pixels.
  @nonexhaustive
  public enum Size: Equatable, Codable, Sendable {
    /// Exactly this much.
    case fixed(Double)
    /// An equal share of what is left, within bounds.
    case flexible(minimum: Double = 10, maximum: Double = .infinity)
    /// As many columns or rows as fit. A second adaptive item in one grid is flexible.
    case adaptive(minimum: Double, maximum: Double = .infinity)
  }

  /// How much room the item takes.
  public var size: Size
  /// The gap between the grid's items. The first item that has one sets it for all.
  public var spacing: Double?

  /// Creates an item.
  public init(_ size: Size = .flexible(), spacing: Double? = nil) {
    self.size = size
    self.spacing = spacing
  }
}

extension [GridItem] {
  /// The items as a CSS track list, which can repeat only one track to fit.
  var tracks: String {
    var hasRepeated = false
    let tracks = map { item -> String in
      switch item.size {
      case .fixed(let size):
        return size.pixels
      case .adaptive(let minimum, _) where !hasRepeated:
        hasRepeated = true
        return "repeat(auto-fill, minmax(min(\(minimum.pixels), 100%), 1fr))"
      case .flexible(let minimum, let maximum), .adaptive(let minimum, let maximum):
        return "minmax(\(minimum.pixels), \(maximum.isFinite ? maximum.pixels : "1fr"))"
      }
    }
    return isEmpty ? "1fr" : tracks.joined(separator: " ")
  }

  /// CSS would count repeated tracks by their maximum, so that bounds the cells instead.
  var largestCell: String {
    guard count == 1, case .adaptive(_, let maximum) = self[0].size, maximum.isFinite else {
      return "100%"
    }
    return maximum.pixels
  }
}
