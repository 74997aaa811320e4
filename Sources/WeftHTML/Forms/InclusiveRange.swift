/// A range that includes its ends: `1...9`, `1...` or `...9`.
public protocol InclusiveRange<Bound>: RangeExpression {
  /// The least and the greatest value, where there is one.
  var ends: (least: Bound?, most: Bound?) { get }
}

extension ClosedRange: InclusiveRange {
  /// Both bounds.
  public var ends: (least: Bound?, most: Bound?) { (lowerBound, upperBound) }
}

extension PartialRangeFrom: InclusiveRange {
  /// The lower bound.
  public var ends: (least: Bound?, most: Bound?) { (lowerBound, nil) }
}

extension PartialRangeThrough: InclusiveRange {
  /// The upper bound.
  public var ends: (least: Bound?, most: Bound?) { (nil, upperBound) }
}

extension InclusiveRange {
  /// Nil for a value in the range.
  func isAbove(_ value: Bound) -> Bool? {
    contains(value) ? nil : ends.least.map { value < $0 } ?? false
  }
}
