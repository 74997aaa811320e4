/// A side of a view. Leading is the left in a language that is written from left to right.
public enum Edge: Int, CaseIterable, Sendable {
  /// One of the four sides.
  case top, leading, bottom, trailing

  /// Some of the four sides.
  public struct Set: OptionSet, Codable, Sendable {
    /// One bit for each side.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// Creates a set of one side.
    public init(_ edge: Edge) {
      rawValue = 1 << edge.rawValue
    }

    /// The top.
    public static let top = Self(.top)
    /// The side where lines begin.
    public static let leading = Self(.leading)
    /// The bottom.
    public static let bottom = Self(.bottom)
    /// The side where lines end.
    public static let trailing = Self(.trailing)
    /// Leading and trailing.
    public static let horizontal: Self = [.leading, .trailing]
    /// Top and bottom.
    public static let vertical: Self = [.top, .bottom]
    /// Every side.
    public static let all: Self = [.horizontal, .vertical]

    var edges: [Edge] { Edge.allCases.filter { contains(Self($0)) } }

    /// The endings that make `padding` or `margin` name these sides.
    var cssSuffixes: [String] {
      switch self {
      case .all: [""]
      case .horizontal: ["-inline"]
      case .vertical: ["-block"]
      default: edges.map(\.cssSuffix)
      }
    }
  }

  var paddingProperty: String {
    switch self {
    case .top: "padding-top"
    case .leading: "padding-inline-start"
    case .bottom: "padding-bottom"
    case .trailing: "padding-inline-end"
    }
  }

  var cssSuffix: String {
    switch self {
    case .top: "-top"
    case .leading: "-inline-start"
    case .bottom: "-bottom"
    case .trailing: "-inline-end"
    }
  }
}
