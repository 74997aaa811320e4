/// A set of modifier keys.
public struct EventModifiers: OptionSet, Hashable, Codable, Sendable {
  /// The keys as bits.
  public let rawValue: Int

  /// Creates a set from its bits.
  public init(rawValue: Int) {
    self.rawValue = rawValue
  }

  /// Control.
  public static let control = Self(rawValue: 1)
  /// Option or Alt.
  public static let option = Self(rawValue: 2)
  /// Command or the Windows key.
  public static let command = Self(rawValue: 4)
  /// Shift.
  public static let shift = Self(rawValue: 8)

  private static let names: [(key: Self, name: Substring)] = [
    (.control, "ctrl"), (.option, "alt"), (.command, "meta"), (.shift, "shift"),
  ]

  /// Reads the wire's spelling, such as `ctrl+shift+`.
  init(prefix: String) {
    let held = prefix.split(separator: "+")
    self.init(Self.names.filter { held.contains($0.name) }.map(\.key))
  }

  package var prefix: String {
    Self.names.filter { contains($0.key) }.map { "\($0.name)+" }.joined()
  }
}
