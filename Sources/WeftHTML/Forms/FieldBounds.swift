import WeftFoundation

/// The values that a field accepts.
struct FieldBounds<Value: FieldValue> {
  var least: Value?
  var most: Value?
  /// Returns nil for a value that is within the bounds, or blank.
  var isTooSmall: (Value) -> Bool? = { _ in nil }

  /// Reads a value that is within the bounds.
  func value(of text: String, format: FieldFormat) throws(FieldProblem) -> Value {
    do {
      return try checked(Value(fieldText: text, format: format), format: format)
    } catch {
      // The limits of the type are of no interest where the field has its own.
      if case .below = error, let least { throw .below(least: Self.name(least, in: format)) }
      if case .above = error, let most { throw .above(most: Self.name(most, in: format)) }
      throw error
    }
  }

  func problem(with value: Value, format: FieldFormat) -> FieldProblem? {
    do { _ = try checked(value, format: format) } catch { return error }
    return nil
  }

  private func checked(_ value: Value, format: FieldFormat) throws(FieldProblem) -> Value {
    guard let isTooSmall = isTooSmall(value), let bound = isTooSmall ? least : most else {
      return value
    }
    // A field that shows only the day must accept today when the least value is this minute.
    if bound.fieldText(in: format) == value.fieldText(in: format) { return bound }
    let name = Self.name(bound, in: format)
    throw isTooSmall ? .below(least: name) : .above(most: name)
  }

  private static func name(_ bound: Value, in format: FieldFormat) -> String {
    (bound as? Date)?.readableText(in: format) ?? bound.fieldText(in: format)
  }
}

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
  /// Returns whether the range lies above `value`, or nil if the value is in it.
  func isAbove(_ value: Bound) -> Bool? {
    contains(value) ? nil : ends.least.map { value < $0 } ?? false
  }
}
