import WeftFoundation

/// A number, a date or a category, which are the three kinds of value that a chart can place.
public enum PlotValue: Hashable, Sendable {
  /// A quantity.
  case number(Double)
  /// A moment.
  case date(Date)
  /// A name. Categories are placed in the order in which they first appear.
  case category(String)
}

/// A type whose values a chart can place. An enum with raw strings only has to declare this.
public protocol Plottable {
  /// The number, date or string that stands for a value.
  associatedtype PrimitivePlottable: PrimitivePlottableProtocol

  /// What the chart places for this value.
  var primitivePlottable: PrimitivePlottable { get }

  /// Creates the value that a visitor has selected, if there is such a value.
  init?(primitivePlottable: PrimitivePlottable)
}

/// A number, a date or a string. Only the types that Weft has chosen conform.
public protocol PrimitivePlottableProtocol: Plottable where PrimitivePlottable == Self {
  /// This value as a chart holds it.
  var plotValue: PlotValue { get }

  /// Creates a value from one that a chart holds, if that is of the right kind.
  init?(plotValue: PlotValue)
}

extension PrimitivePlottableProtocol {
  /// The value itself.
  public var primitivePlottable: Self { self }

  /// Creates a copy of the value.
  public init?(primitivePlottable: Self) { self = primitivePlottable }
}

extension Plottable where Self: RawRepresentable, RawValue == String {
  /// The raw value.
  public var primitivePlottable: String { rawValue }

  /// Creates the value that has this raw value.
  public init?(primitivePlottable: String) { self.init(rawValue: primitivePlottable) }
}

extension PrimitivePlottableProtocol where Self: BinaryInteger {
  /// The integer as a quantity.
  public var plotValue: PlotValue { .number(Double(self)) }

  /// Creates an integer from a quantity, which is rounded down.
  public init?(plotValue: PlotValue) {
    guard case .number(let number) = plotValue else { return nil }
    self.init(exactly: number.rounded(.down))
  }
}

extension PrimitivePlottableProtocol where Self: BinaryFloatingPoint {
  /// The number as a quantity.
  public var plotValue: PlotValue { .number(Double(self)) }

  /// Creates a number from a quantity.
  public init?(plotValue: PlotValue) {
    guard case .number(let number) = plotValue else { return nil }
    self.init(number)
  }
}

extension Int: PrimitivePlottableProtocol {}
extension Int32: PrimitivePlottableProtocol {}
extension Int64: PrimitivePlottableProtocol {}
extension UInt: PrimitivePlottableProtocol {}
extension UInt32: PrimitivePlottableProtocol {}
extension UInt64: PrimitivePlottableProtocol {}
extension Float: PrimitivePlottableProtocol {}
extension Double: PrimitivePlottableProtocol {}

extension String: PrimitivePlottableProtocol {
  /// The string as a category.
  public var plotValue: PlotValue { .category(self) }

  /// Creates a string from a category.
  public init?(plotValue: PlotValue) {
    guard case .category(let name) = plotValue else { return nil }
    self = name
  }
}

extension Date: PrimitivePlottableProtocol {
  /// The date as a moment.
  public var plotValue: PlotValue { .date(self) }

  /// Creates a date from a moment.
  public init?(plotValue: PlotValue) {
    guard case .date(let date) = plotValue else { return nil }
    self = date
  }
}

extension Decimal: Plottable {
  /// The nearest `Double`.
  public var primitivePlottable: Double { Double(description) ?? .nan }

  /// Creates the decimal that a `Double` is written as.
  public init?(primitivePlottable: Double) { self.init(string: primitivePlottable.description) }
}

extension Plottable {
  var plotted: PlotValue { primitivePlottable.plotValue }

  static func from(_ value: PlotValue) -> Self? {
    PrimitivePlottable(plotValue: value).flatMap { Self(primitivePlottable: $0) }
  }
}
