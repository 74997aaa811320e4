/// A direction on the page.
public enum Axis: Sendable {
  /// Along a line of text.
  case horizontal
  /// Down the page.
  case vertical

  /// One direction or both.
  public struct Set: OptionSet, Sendable {
    /// One bit for each direction.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// Along a line of text.
    public static let horizontal = Self(rawValue: 1)
    /// Down the page.
    public static let vertical = Self(rawValue: 2)
  }
}
