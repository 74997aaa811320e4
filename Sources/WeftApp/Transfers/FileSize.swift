/// A number of bytes, in the decimal units that file managers show: 1 MB is 1,000,000 bytes.
public struct FileSize: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The number of bytes.
  public let bytes: Int

  /// A size in bytes.
  public static func bytes(_ count: Int) -> Self { Self(bytes: count) }
  /// A size in thousands of bytes.
  public static func kilobytes(_ count: Int) -> Self { Self(bytes: count * 1000) }
  /// A size in millions of bytes.
  public static func megabytes(_ count: Int) -> Self { Self(bytes: count * 1_000_000) }
  /// A size in thousands of megabytes.
  public static func gigabytes(_ count: Int) -> Self { Self(bytes: count * 1_000_000_000) }

  /// Whether `lhs` is smaller.
  public static func < (lhs: Self, rhs: Self) -> Bool { lhs.bytes < rhs.bytes }

  /// The size with at most one decimal, such as "1.5 MB".
  public var description: String {
    guard bytes >= 1000 else { return bytes == 1 ? "1 byte" : "\(bytes) bytes" }
    var (tenths, units) = (Double(bytes) / 100, ["kB", "MB", "GB", "TB"][...])
    while tenths.rounded() >= 10_000, units.count > 1 {
      (tenths, units) = (tenths / 1000, units.dropFirst())
    }
    let (whole, decimal) = Int(tenths.rounded()).quotientAndRemainder(dividingBy: 10)
    return "\(whole)\(decimal == 0 ? "" : ".\(decimal)") \(units[units.startIndex])"
  }
}
