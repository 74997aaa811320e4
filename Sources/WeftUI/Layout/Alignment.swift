/// Where views line up from side to side.
public enum HorizontalAlignment: String, Codable, CaseIterable, Sendable {
  /// Where lines begin, in the middle, or where lines end.
  case leading, center, trailing

  var className: String { "weft-x-\(rawValue)" }
}

/// Where views line up from top to bottom.
public enum VerticalAlignment: String, Codable, CaseIterable, Sendable {
  /// At the top, in the middle, or at the bottom.
  case top, center, bottom
  /// On the first line of their text.
  case firstTextBaseline = "first"
  /// On the last line of their text.
  case lastTextBaseline = "last"

  var className: String { "weft-y-\(rawValue)" }
}

/// Where a view sits in a larger box.
public struct Alignment: Hashable, Codable, Sendable {
  /// The place from side to side.
  public var horizontal: HorizontalAlignment
  /// The place from top to bottom.
  public var vertical: VerticalAlignment

  /// Creates an alignment.
  public init(horizontal: HorizontalAlignment, vertical: VerticalAlignment) {
    self.horizontal = horizontal
    self.vertical = vertical
  }

  /// The top corner where lines begin.
  public static let topLeading = Self(horizontal: .leading, vertical: .top)
  /// The middle of the top.
  public static let top = Self(horizontal: .center, vertical: .top)
  /// The top corner where lines end.
  public static let topTrailing = Self(horizontal: .trailing, vertical: .top)
  /// The middle of the side where lines begin.
  public static let leading = Self(horizontal: .leading, vertical: .center)
  /// The middle.
  public static let center = Self(horizontal: .center, vertical: .center)
  /// The middle of the side where lines end.
  public static let trailing = Self(horizontal: .trailing, vertical: .center)
  /// The bottom corner where lines begin.
  public static let bottomLeading = Self(horizontal: .leading, vertical: .bottom)
  /// The middle of the bottom.
  public static let bottom = Self(horizontal: .center, vertical: .bottom)
  /// The bottom corner where lines end.
  public static let bottomTrailing = Self(horizontal: .trailing, vertical: .bottom)

  var classNames: String { "\(horizontal.className) \(vertical.className)" }
}
