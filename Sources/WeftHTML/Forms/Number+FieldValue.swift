import WeftFoundation

extension FieldValue where Self: FixedWidthInteger {
  /// Reads a whole number as the page's locale writes it.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    let number = try TypedNumber(fieldText, format: format)
    guard number.fraction.allSatisfy({ $0 == "0" }) else { throw .notAWholeNumber }
    guard !number.looksLikeThousands || format.isNativeNumber else {
      throw .ambiguousNumber(decimalSeparator: String(format.decimalSeparator))
    }
    guard let value = Self(number.sign + number.whole) else {
      throw number.sign.isEmpty ? .above(most: "\(Self.max)") : .below(least: "\(Self.min)")
    }
    self = value
  }

  /// The digits, not grouped.
  public func fieldText(in format: FieldFormat) -> String { description }
}

extension FieldValue where Self: BinaryFloatingPoint & LosslessStringConvertible {
  /// Reads a finite number as the page's locale writes it.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    guard let value = Self(try TypedNumber(fieldText, format: format).plain), value.isFinite else {
      throw .notANumber
    }
    self = value
  }

  /// The shortest digits that read back as the same number.
  public func fieldText(in format: FieldFormat) -> String {
    isFinite ? Decimal(string: description)?.fieldText(in: format) ?? description : ""
  }
}

extension Decimal: FieldValue {
  /// Reads a number as the page's locale writes it.
  public init(fieldText: String, format: FieldFormat) throws(FieldProblem) {
    guard let value = Decimal(string: try TypedNumber(fieldText, format: format).plain) else {
      throw .notANumber
    }
    self = value
  }

  /// The digits, with the locale's decimal separator and not grouped.
  public func fieldText(in format: FieldFormat) -> String {
    isNaN ? "" : description.replacing(".", with: format.locale.decimalSeparator ?? ".")
  }
}

extension Int: FieldValue {}
extension Int8: FieldValue {}
extension Int16: FieldValue {}
extension Int32: FieldValue {}
extension Int64: FieldValue {}
extension UInt: FieldValue {}
extension UInt8: FieldValue {}
extension UInt16: FieldValue {}
extension UInt32: FieldValue {}
extension UInt64: FieldValue {}
extension Float: FieldValue {}
extension Double: FieldValue {}
